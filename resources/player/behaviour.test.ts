import { describe, expect, test } from 'vitest';
import { SAMPLE_TAKES, takeOf, wordsOf } from '../../core/export/testing/takes.ts';
import { inGame } from './testing/game.ts';

const TAKES = [
  ...SAMPLE_TAKES,
  takeOf(10, 'short', wordsOf('Hi.', [0]), { endMs: 500 }),
  takeOf(11, 'long', wordsOf('Over here.', [0, 400]), { endMs: 4000 }),
];

/** Sets up an authored label with an outline, and a controller on it. */
const play = (options: string, script: string, game = {}) =>
  inGame(
    TAKES,
    `local label = Instance.new("TextLabel")
    label.Parent = Instance.new("ScreenGui")
    label.RichText, label.TextScaled, label.BackgroundTransparency = true, true, 0.5
    local outline = Instance.new("UIStroke")
    outline.Parent = label
    local subtitles = SubtitleController.new({ Label = label, ${options} })
    local short, long, dock = Index.Barks.BarkShort, Index.Barks.BarkLong, Index.Cutscenes.CutsceneDock
    local function shown() return if label.Visible then label.Text else "" end
    local function shownAt(seconds) engine.runTo(seconds) return shown() end
    local function secondsUntil(isReached)
      while not isReached() do engine.frame(0.01) assert(engine.now < 60, "never happened") end
      return engine.now
    end
    ${script}`,
    game,
  );

const about = (seconds: number) => expect.closeTo(seconds, 1);

describe.each(['Sound', 'AudioPlayer'])('with a %s', (api) => {
  const options = `AudioApi = "${api}"`;

  test('text waits for the audio to load, and starts with it', async () => {
    const result = await play(
      options,
      `engine.assets["rbxassetid://11"].loadSeconds = 1
      local audio = subtitles:Play(long).Audio
      return { secondsUntil(function() return label.Visible end), audio.ClassName, audio.IsPlaying, audio.TimePosition }`,
    );
    expect(result).toEqual([about(1), api, true, 0]);
  });

  test('the line stays until the audio ends, holds, then fades with its outline', async () => {
    const result = await play(
      options,
      `local playback = subtitles:Play(long)
      local fadeStart = secondsUntil(function() return label.TextTransparency > 0 end)
      engine.runTo(5.5)
      local halfway = { label.TextTransparency, outline.Transparency, label.BackgroundTransparency }
      return { fadeStart, halfway, secondsUntil(function() return playback.IsDone end), Subtitles.TAIL_SECONDS }`,
    );
    expect(result).toEqual([about(5.27), [about(0.48), about(0.48), about(0.74)], about(5.76), 1.75]);
  });

  test.each([
    ['fails', '{ fails = true }'],
    ['never answers', 'nil'],
    ['loads after the deadline', '{ length = 4, loadSeconds = 3.2 }'],
  ])('subtitles show, in silence, when the audio %s', async (_, asset) => {
    const [barkAt, played, lineAt, doneAt] = await play(
      options,
      `engine.assets["rbxassetid://11"], engine.assets["rbxassetid://6"] = ${asset}, ${asset}
      local bark = subtitles:Play(long)
      local barkAt = secondsUntil(function() return label.Visible end)
      engine.runTo(barkAt + 1)
      local played = bark.Audio.IsPlaying
      local from = secondsUntil(function() return bark.IsDone end)
      local scene = CutscenePlayer.Play(subtitles, dock)
      local lineAt = secondsUntil(function() return shown() == "Only me." end) - from
      return { barkAt, played, lineAt, secondsUntil(function() return scene.IsDone end) - from }`,
    );
    expect(barkAt).toBeLessThan(3.02);
    expect([played, lineAt - barkAt, doneAt - barkAt]).toEqual([false, about(4.8), about(5.62 + 1.75)]);
  });

  test.each([0, 0.5, 1.5, 5.4])('stopping at %d s leaves nothing behind', async (seconds) => {
    const result = await play(
      options,
      `engine.assets["rbxassetid://11"].loadSeconds = 0.1
      local before, answer = engine.census(), "still waiting"
      local first = subtitles:Play(long)
      CutscenePlayer.Play(subtitles, dock)
      task.spawn(function() answer = first:Wait() end)
      engine.runTo(${seconds})
      subtitles:StopAll()
      first:Stop()
      return { engine.census() == before, answer, first.Audio.IsPlaying, shownAt(9), label.TextTransparency, outline.Transparency }`,
    );
    expect(result).toEqual([true, false, false, '', 0, 0]);
  });

  test.each([true, false])('a cutscene follows a pause and a seek, and ends (rewinding: %s)', async (rewinds) => {
    const result = await play(
      options,
      `engine.rewindsAtEnd = ${rewinds}
      local scene = CutscenePlayer.Play(subtitles, dock)
      local audio = scene.Audio
      local seen = { shownAt(0.9), shownAt(2) }
      if audio:IsA("Sound") then audio:Pause() else audio:Stop() end
      table.insert(seen, shownAt(20))
      audio.TimePosition = 5
      table.insert(seen, shownAt(20.01))
      audio.TimePosition = 0.5
      table.insert(seen, shownAt(20.02))
      audio.TimePosition = 5
      audio:Play()
      table.insert(seen, shownAt(21.5))
      return { seen, secondsUntil(function() return scene.IsDone end) }`,
    );
    const mira = 'Mira: Who goes there?';
    expect(result).toEqual([['', mira, mira, 'Only me.', '', 'Only me.'], about(20.02 + 0.62 + 1.75)]);
  });

  test("a cutscene can follow the game's own audio, and leaves it alone", async () => {
    const result = await play(
      '',
      `local audio = Instance.new("${api}")
      audio.${api === 'Sound' ? 'SoundId' : 'Asset'} = dock.Audio
      local scene = CutscenePlayer.Follow(subtitles, dock, audio)
      local before = shownAt(10)
      audio:Play()
      local during = shownAt(12)
      scene:Stop()
      return { before, during, audio.IsPlaying, #engine.find("${api}") }`,
    );
    expect(result).toEqual(['', 'Mira: Who goes there?', true, 1]);
  });
});

test('an AudioPlayer is wired to the speakers, or to the emitter it is given', async () => {
  const result = await play(
    'AudioApi = "AudioPlayer"',
    `subtitles:Play(long)
    subtitles:Play(long, Instance.new("AudioEmitter"))
    local routes = {}
    for _, wire in engine.find("Wire") do
      table.insert(routes, \`{wire.SourceInstance.Asset} {wire.TargetInstance.ClassName}\`)
    end
    return routes`,
  );
  expect(result).toEqual(['rbxassetid://11 AudioDeviceOutput', 'rbxassetid://11 AudioEmitter']);
});

test('a take that is not uploaded shows its subtitle at once', async () => {
  const script = 'local playback = subtitles:Play(long) return { shown(), playback.Audio == nil }';
  expect(await play('', script, { isUploaded: false })).toEqual(['Over here.', true]);
});

test('a wordless take plays its audio and shows nothing', async () => {
  const script = 'local audio = subtitles:Play(Index.Lines["34"]).Audio return { shownAt(0.5), audio.IsPlaying }';
  expect(await play('', script)).toEqual(['', true]);
});

test('a line is written once, as plain text that the engine may enlarge', async () => {
  const result = await play(
    '',
    `local before = label.writes.Text
    subtitles:Play(long)
    engine.runTo(3)
    return { label.writes.Text - before, label.RichText, label.AutoLocalize, label.TextScaled }`,
  );
  expect(result).toEqual([1, false, false, false]);
});

const ROWS = `local function rows()
  local found = {}
  for _, row in label.Parent:GetChildren() do
    if row.Visible then table.insert(found, \`{row.Position.Y.Offset} {row.Text} {row.TextTransparency}\`) end
  end
  return found
end`;

test('overlapping subtitles each take the lowest free row, unfaded', async () => {
  const result = await play(
    '',
    `${ROWS}
    subtitles:Play(short)
    subtitles:Play(long)
    engine.runTo(2.1)
    subtitles:Play(long)
    engine.runTo(2.5)
    local afterFirst = rows()
    subtitles:Play(short)
    return { afterFirst, rows() }`,
  );
  const lower = ['34 Over here. 0', '68 Over here. 0'];
  expect(result).toEqual([lower, ['0 Hi. 0', ...lower]]);
});

test("rows move apart for the player's larger text", async () => {
  const script = `${ROWS} engine.textHeight = 60 subtitles:Play(short) subtitles:Play(long) return rows()`;
  expect(await play('', script)).toEqual(['0 Hi. 0', '64 Over here. 0']);
});

test('switched off, a subtitle keeps its row, its audio and its timing', async () => {
  const result = await play(
    'Enabled = false',
    `${ROWS}
    local audio = subtitles:Play(long).Audio
    subtitles:Play(short)
    engine.runTo(0.9)
    local hidden = rows()
    subtitles.Settings.Enabled = true
    engine.frame(0.01)
    return { hidden, audio.IsPlaying, rows(), label.MaxVisibleGraphemes }`,
  );
  expect(result).toEqual([[], true, ['0 Over here. 0', '34 Hi. 0'], 10]);
});

test('with reduced motion, words appear whole and nothing fades', async () => {
  const result = await play(
    '',
    `engine.gui.ReducedMotionEnabled = true
    local playback, seen = subtitles:Play(long), {}
    while not playback.IsDone do
      local state = \`{label.MaxVisibleGraphemes} {label.TextTransparency}\`
      if label.Visible and state ~= seen[#seen] then table.insert(seen, state) end
      engine.frame(0.01)
    end
    return seen`,
  );
  expect(result).toEqual(['4 0', '10 0']);
});

test('a line whose match waits for review is not in the index, and playing it says why', async () => {
  expect(await play('', 'return Index.Lines["33"] == Index.Barks.BarkComedy01')).toBe(true);
  await expect(play('', 'subtitles:Play(Index.Lines["35"])')).rejects.toThrow('waits for review');
});

test('the example plays every take and cleans up after itself', async () => {
  const [before, after, lineCount] = await inGame(
    SAMPLE_TAKES,
    `local before, lines = engine.census(), {}
    local thread = task.spawn(root.Example.load)
    while coroutine.status(thread) ~= "dead" do
      local text = engine.find("TextLabel")[1].Text
      if text ~= "" and not table.find(lines, text) then table.insert(lines, text) end
      engine.frame(0.05)
    end
    return { before, engine.census(), #lines }`,
  );
  expect([after, lineCount]).toEqual([before, 8]);
});
