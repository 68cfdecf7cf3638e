--!strict
-- The types that the generated modules and the player share. All times are in seconds.

-- A word types for Duration, and the next one starts Delay later. An entry with empty Text is a wait.
export type Word = {
	Text: string,
	Duration: number,
	Delay: number,
	-- No space goes before the word, as in Japanese.
	Attached: boolean?,
}

-- One line on screen. Audio is empty until the take is uploaded. Delay is the wait before the next node.
export type SubtitleNode = {
	Audio: string?,
	Nodes: { Word },
	Delay: number?,
}

-- A bark has one node. A monologue has a silent one, then one for each line.
export type SubtitleSession = { SubtitleNode }

-- Each line under the second at which it starts. Such keys iterate in no particular order.
export type CutsceneLines = { [number]: string }

export type Cutscene = {
	Audio: string,
	-- Ends the scene when there is no audio to end it.
	Length: number,
	Lines: CutsceneLines,
}

local HOLD_SECONDS = 1.25
local FADE_SECONDS = 0.5

return table.freeze({
	HOLD_SECONDS = HOLD_SECONDS,
	FADE_SECONDS = FADE_SECONDS,
	-- How long a subtitle stays after its words and its audio have ended.
	TAIL_SECONDS = HOLD_SECONDS + FADE_SECONDS,
})
