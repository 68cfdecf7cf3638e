--!strict
-- Plays barks and monologues with their subtitles. Use it from a LocalScript:
--
--   local subtitles = SubtitleController.new()
--   subtitles:Play(Index.Barks.BarkGreetings01)

local GuiService = game:GetService("GuiService")

local Clip = require(script.Parent.Clip)
local Rows = require(script.Parent.Rows)
local Stage = require(script.Parent.Stage)
local Subtitles = require(script.Parent.Subtitles)
local Typewriter = require(script.Parent.Typewriter)

-- Long enough for a clip on a slow connection, and short enough that a bark still belongs to what caused it.
local PRELOAD_SECONDS = 3
-- Audio that claims to play for this much longer than its length is no longer waited for.
local OVERRUN_SECONDS = 1

export type Playback = Stage.Playback

export type Options = {
	-- Row 0. Without one, the controller makes a label of its own.
	Label: TextLabel?,
	Enabled: boolean?,
	TypingFactor: number?,
	AudioApi: Clip.AudioApi?,
	PreloadSeconds: number?,
	Clock: (() -> number)?,
}

export type Controller = {
	-- May be changed at any time.
	Settings: Stage.Settings,
	Stage: Stage.Stage,
	-- Returns at once. The output is a Sound's parent, or what an AudioPlayer is wired to.
	Play: (self: Controller, session: Subtitles.SubtitleSession, output: Instance?) -> Playback,
	StopAll: (self: Controller) -> (),
	Destroy: (self: Controller) -> (),
}

local function play(self: Controller, session: Subtitles.SubtitleSession, output: Instance?): Playback
	assert(session, "There is no such take. Index.Lines leaves out a line whose match waits for review.")
	local settings = self.Settings
	local timeline = Typewriter.fromSession(session)
	local clips: { Clip.Clip } = {}
	for index, entry in timeline.clips do
		clips[index] = Clip.load(entry.audio, settings.AudioApi, output)
	end
	local audioDeadlines: { [number]: number } = {}

	return Stage.run(self.Stage, clips, function(elapsed)
		local nowMs = Typewriter.toMs(elapsed)
		local isSounding = false
		for index, clip in clips do
			if audioDeadlines[index] then
				isSounding = isSounding or (clip.isPlaying() and elapsed < audioDeadlines[index])
			elseif nowMs >= timeline.clips[index].startMs then
				audioDeadlines[index] = elapsed + clip.length() + OVERRUN_SECONDS
				-- Audio that loads later stays silent: it would be out of step with its words.
				if clip.isReady() then
					clip.play()
					isSounding = true
				end
			end
		end

		local typingFactor = if GuiService.ReducedMotionEnabled then 0 else settings.TypingFactor
		local text, visibleGraphemes, isOver = Typewriter.at(timeline, nowMs, typingFactor)
		return text, visibleGraphemes, isOver and not isSounding
	end)
end

local function stopAll(self: Controller)
	-- A copy, because a thread that wakes from Wait may start another subtitle.
	for playback in table.clone(self.Stage.playing) do
		playback:Stop()
	end
end

local function destroy(self: Controller)
	self.Stage.isDestroyed = true
	stopAll(self)
	self.Stage.rows.destroy()
end

local SubtitleController = {}

function SubtitleController.new(options: Options?): Controller
	local given: Options = options or {}
	local settings: Stage.Settings = {
		Enabled = given.Enabled ~= false,
		TypingFactor = given.TypingFactor or 1,
		AudioApi = if given.AudioApi == "AudioPlayer" then "AudioPlayer" else "Sound",
		PreloadSeconds = given.PreloadSeconds or PRELOAD_SECONDS,
		Clock = given.Clock or os.clock,
	}
	return {
		Settings = settings,
		Stage = { settings = settings, rows = Rows.new(given.Label), playing = {}, isDestroyed = false },
		Play = play,
		StopAll = stopAll,
		Destroy = destroy,
	}
end

return SubtitleController
