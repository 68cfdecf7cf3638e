--!strict
-- One piece of audio, whether a Sound or an AudioPlayer plays it.

local ContentProvider = game:GetService("ContentProvider")
local SoundService = game:GetService("SoundService")

export type AudioApi = "Sound" | "AudioPlayer"

export type Clip = {
	instance: Sound | AudioPlayer,
	hasFailed: boolean,
	isReady: () -> boolean,
	isPlaying: () -> boolean,
	position: () -> number,
	length: () -> number,
	play: () -> (),
	destroy: () -> (),
}

local Clip = {}

-- For audio that the game owns: it is watched, and never started, stopped or destroyed.
function Clip.watch(instance: Sound | AudioPlayer): Clip
	-- Both classes have IsPlaying, TimePosition and TimeLength.
	local audio = instance :: Sound
	return {
		instance = instance,
		hasFailed = false,
		isReady = function()
			return if audio:IsA("Sound") then audio.IsLoaded else (instance :: AudioPlayer).IsReady
		end,
		isPlaying = function()
			return audio.IsPlaying
		end,
		position = function()
			return audio.TimePosition
		end,
		length = function()
			return audio.TimeLength
		end,
		play = function() end,
		destroy = function() end,
	}
end

local function loadSound(asset: string, output: Instance?): Clip
	local sound = Instance.new("Sound")
	sound.SoundId = asset
	sound.Parent = output or SoundService

	local clip = Clip.watch(sound)
	clip.play = function()
		sound:Play()
	end
	clip.destroy = function()
		sound:Stop()
		sound:Destroy()
	end
	-- PreloadAsync yields and has no timeout, so the caller keeps a deadline of its own.
	task.spawn(function()
		ContentProvider:PreloadAsync({ sound }, function(_, status)
			clip.hasFailed = status ~= Enum.AssetFetchStatus.Success
		end)
	end)
	return clip
end

local function loadAudioPlayer(asset: string, output: Instance?): Clip
	local player = Instance.new("AudioPlayer")
	player.AutoLoad = true
	player.Asset = asset

	local wire = Instance.new("Wire")
	wire.SourceInstance = player
	if output then
		wire.TargetInstance = output
	else
		local speakers = Instance.new("AudioDeviceOutput")
		speakers.Parent = player
		wire.TargetInstance = speakers
	end
	wire.Parent = player
	player.Parent = SoundService

	local clip = Clip.watch(player)
	clip.play = function()
		player:Play()
	end
	clip.destroy = function()
		player:Stop()
		player:Destroy()
	end
	return clip
end

-- Starts loading. A Sound is parented to the output; an AudioPlayer is wired to it.
function Clip.load(asset: string, api: AudioApi, output: Instance?): Clip
	return if api == "AudioPlayer" then loadAudioPlayer(asset, output) else loadSound(asset, output)
end

return Clip
