--!strict
-- Plays every take in turn. It does not run from ReplicatedStorage: copy it to StarterPlayerScripts to try it.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CutscenePlayer = require(ReplicatedStorage.Wordclock.CutscenePlayer)
local Index = require(ReplicatedStorage.Wordclock.Index)
local SubtitleController = require(ReplicatedStorage.Wordclock.SubtitleController)

local subtitles = SubtitleController.new()

-- A game asks for one take: by name, as Index.Barks.BarkGreetings01, or by script line, as Index.Lines["33"].
-- The index is typed name by name, so looping over it takes a cast.
for _, bark in Index.Barks :: any do
	subtitles:Play(bark):Wait()
end

for _, monologue in Index.Monologues :: any do
	subtitles:Play(monologue):Wait()
end

for _, cutscene in Index.Cutscenes :: any do
	CutscenePlayer.Play(subtitles, cutscene):Wait()
end

subtitles:Destroy()
