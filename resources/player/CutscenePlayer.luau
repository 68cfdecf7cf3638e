--!strict
-- Shows a cutscene's lines. The audio's position is the clock, so pausing or seeking it carries the lines along.
--
--   CutscenePlayer.Play(subtitles, Index.Cutscenes.CutsceneArrival):Wait()

local Clip = require(script.Parent.Clip)
local Stage = require(script.Parent.Stage)
local SubtitleController = require(script.Parent.SubtitleController)
local Subtitles = require(script.Parent.Subtitles)
local Typewriter = require(script.Parent.Typewriter)

-- How near its length stopped audio must be to count as ended and not paused. Roblox does not say how exact it is.
local END_SECONDS = 0.1

type Controller = SubtitleController.Controller

local function run(controller: Controller, cutscene: Subtitles.Cutscene, clip: Clip.Clip?): Stage.Playback
	local timeline = Typewriter.fromCutscene(cutscene.Lines)
	local isFirstFrame = true
	local hasAudio = false
	local hasStarted = false
	local position = 0

	return Stage.run(controller.Stage, if clip then { clip } else {}, function(elapsed)
		if isFirstFrame and clip and clip.isReady() then
			hasAudio = true
			clip.play()
		end
		isFirstFrame = false

		local isOver = false
		if clip and (hasAudio or (clip.isReady() and clip.isPlaying())) then
			hasAudio = true
			local isPlaying = clip.isPlaying()
			hasStarted = hasStarted or isPlaying or clip.position() > 0
			-- Ended never fires for audio that was stopped, and at the end the position may stay or go back to 0.
			isOver = hasStarted
				and not isPlaying
				and (clip.position() == 0 or clip.position() >= clip.length() - END_SECONDS)
			if not isOver then
				position = clip.position()
			end
			if not hasStarted then
				return "", 0, false
			end
		else
			position = elapsed
			isOver = elapsed >= cutscene.Length
		end

		local text, visibleGraphemes = Typewriter.at(timeline, Typewriter.toMs(position), 0)
		return text, visibleGraphemes, isOver
	end)
end

local CutscenePlayer = {}

-- Plays the scene's audio and lines. The output is a Sound's parent, or what an AudioPlayer is wired to.
function CutscenePlayer.Play(controller: Controller, cutscene: Subtitles.Cutscene, output: Instance?): Stage.Playback
	local clip = if cutscene.Audio ~= "" then Clip.load(cutscene.Audio, controller.Settings.AudioApi, output) else nil
	return run(controller, cutscene, clip)
end

-- Shows the lines over audio that the game starts, stops and owns.
function CutscenePlayer.Follow(
	controller: Controller,
	cutscene: Subtitles.Cutscene,
	audio: Sound | AudioPlayer
): Stage.Playback
	return run(controller, cutscene, Clip.watch(audio))
end

return CutscenePlayer
