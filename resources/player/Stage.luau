--!strict
-- The life of one subtitle, the same for barks, monologues and cutscenes: load, play, hold, fade, clean up.

local GuiService = game:GetService("GuiService")
local RunService = game:GetService("RunService")

local Clip = require(script.Parent.Clip)
local Rows = require(script.Parent.Rows)
local Subtitles = require(script.Parent.Subtitles)

export type Settings = {
	-- Off hides the text only: rows, audio and timing go on.
	Enabled: boolean,
	-- Scales how long each word takes to type. 0 shows words whole.
	TypingFactor: number,
	AudioApi: Clip.AudioApi,
	-- Audio that has not loaded by then is left out, and the subtitle plays without it.
	PreloadSeconds: number,
	Clock: () -> number,
}

export type Playback = {
	-- The Sound or AudioPlayer, for setting its volume or pausing a cutscene. Nil for a take that is not uploaded.
	Audio: (Sound | AudioPlayer)?,
	IsDone: boolean,
	Stop: (self: Playback) -> (),
	-- Yields until the subtitle is gone. Returns false if it was stopped.
	Wait: (self: Playback) -> boolean,
}

-- Given the seconds since loading ended, returns the line, its visible graphemes, and whether words and audio are over.
export type Sampler = (elapsed: number) -> (string, number, boolean)

export type Stage = { settings: Settings, rows: Rows.Rows, playing: { [Playback]: boolean }, isDestroyed: boolean }

local function isLoading(clips: { Clip.Clip }): boolean
	for _, clip in clips do
		if not clip.isReady() and not clip.hasFailed then
			return true
		end
	end
	return false
end

local function opacityAfter(secondsOver: number): number
	local fading = secondsOver - Subtitles.HOLD_SECONDS
	if fading <= 0 then
		return 1
	end
	return if GuiService.ReducedMotionEnabled then 0 else 1 - fading / Subtitles.FADE_SECONDS
end

local Stage = {}

function Stage.run(stage: Stage, clips: { Clip.Clip }, sample: Sampler): Playback
	local settings = stage.settings
	local row = stage.rows.take()
	local deadline = settings.Clock() + settings.PreloadSeconds
	local startedAt: number?
	local overAt: number?
	local waiting: { thread } = {}
	local ranToEnd = false
	local connection: RBXScriptConnection

	local function stop(self: Playback)
		if self.IsDone then
			return
		end
		self.IsDone = true
		stage.playing[self] = nil
		connection:Disconnect()
		row.release()
		for _, clip in clips do
			clip.destroy()
		end
		for _, thread in waiting do
			-- The game may have cancelled the thread meanwhile.
			if coroutine.status(thread) == "suspended" then
				task.spawn(thread)
			end
		end
	end

	local function waitUntilDone(self: Playback): boolean
		if not self.IsDone then
			table.insert(waiting, coroutine.running())
			coroutine.yield()
		end
		return ranToEnd
	end

	local playback: Playback = {
		Audio = if #clips > 0 then clips[1].instance else nil,
		IsDone = false,
		Stop = stop,
		Wait = waitUntilDone,
	}

	-- The clock is read afresh on every frame. Chained waits add up their lateness, and run about a quarter slow.
	local function step()
		local now = settings.Clock()
		if not startedAt and now < deadline and isLoading(clips) then
			return
		end
		local start = startedAt or now
		startedAt = start

		local text, visibleGraphemes, isOver = sample(now - start)
		overAt = if isOver then overAt or now else nil
		local secondsOver = now - (overAt or now)
		if secondsOver >= Subtitles.TAIL_SECONDS then
			ranToEnd = true
			stop(playback)
		else
			row.show(text, visibleGraphemes, if settings.Enabled then opacityAfter(secondsOver) else 0)
		end
	end

	stage.playing[playback] = true
	connection = RunService.PreRender:Connect(step)
	if stage.isDestroyed then
		stop(playback)
		error("This SubtitleController has been destroyed.", 3)
	end
	step()
	return playback
end

return Stage
