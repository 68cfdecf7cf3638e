--!strict
-- Plays every take in turn. It does not run from ReplicatedStorage: copy it to StarterPlayerScripts to try it.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CutscenePlayer = require(ReplicatedStorage.Wordclock.CutscenePlayer)
local Index = require(ReplicatedStorage.Wordclock.Index)
local SubtitleController = require(ReplicatedStorage.Wordclock.SubtitleController)

local subtitles = SubtitleController.new()

-- A game asks for one take: by name, as Index.Barks.BarkGreetings01, or by script line, as Index.Lines["33"].
for _, bark in pairs(Index.Barks) do
	subtitles:Play(bark):Wait()
end

for _, monologue in pairs(Index.Monologues) do
	subtitles:Play(monologue):Wait()
end

for _, cutscene in pairs(Index.Cutscenes) do
	CutscenePlayer.Play(subtitles, cutscene):Wait()
end

subtitles:Destroy()
