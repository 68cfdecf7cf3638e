// Usage: check DECLARATIONS FILE...
// Runs Luau's type checker, with its old and its new solver, and its lints. Fails on any finding.
// The crate's own binding is not used: it types every `require` as `any`.

#include "Luau/BuiltinDefinitions.h"
#include "Luau/Frontend.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

using namespace Luau;

static std::optional<std::string> read(const std::string& path) {
  std::ifstream file(path);
  std::stringstream text;
  text << file.rdbuf();
  return file ? std::optional(text.str()) : std::nullopt;
}

// A module's name is its path without `.luau`, so a step through the instance tree is a step through the folders.
struct RojoResolver : FileResolver {
  std::optional<SourceCode> readSource(const ModuleName& name) override {
    auto source = read(name + ".luau");
    return source ? std::optional(SourceCode{*source, SourceCode::Module}) : std::nullopt;
  }

  std::optional<ModuleInfo> resolveModule(const ModuleInfo* at, AstExpr* step, const TypeCheckLimits&) override {
    if (!at) return std::nullopt;
    if (step->is<AstExprGlobal>() || step->is<AstExprCall>()) return *at;
    auto index = step->as<AstExprIndexName>();
    if (!index) return std::nullopt;
    std::filesystem::path path(at->name);
    // Only the example goes through ReplicatedStorage.Wordclock, which is the folder that it lies in.
    bool isUp = index->index == "Parent" || index->index == "Wordclock";
    return ModuleInfo{isUp ? path.parent_path() : path / index->index.value};
  }
};

int main(int count, char** args) {
  int status = 0;
  auto report = [&](const std::string& name, Location at, const std::string& message) {
    std::cout << name << ".luau:" << at.begin.line + 1 << ": " << message << "\n";
    status = 1;
  };

  for (SolverMode solver : {SolverMode::Old, SolverMode::New}) {
    RojoResolver files;
    NullConfigResolver config;
    config.defaultConfig.enabledLint.setDefaults();
    FrontendOptions options;
    options.runLintChecks = true;
    Frontend frontend(solver, &files, &config, options);
    registerBuiltinGlobals(frontend, frontend.globals);
    auto& globals = frontend.globals;
    if (!frontend.loadDefinitionFile(globals, globals.globalScope, read(args[1]).value(), "@roblox", false).success) {
      report(args[1], {}, "The declarations do not load.");
    }

    for (int index = 2; index < count; index++) {
      std::string name = std::filesystem::path(args[index]).replace_extension();
      CheckResult result = frontend.check(name);
      for (auto& error : result.errors) {
        if (error.moduleName == name) report(name, error.location, toString(error));
      }
      for (auto& lint : result.lintResult.errors) report(name, lint.location, lint.text);
      for (auto& lint : result.lintResult.warnings) report(name, lint.location, lint.text);
    }
  }
  return status;
}
