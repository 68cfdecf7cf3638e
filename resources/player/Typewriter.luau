--!strict
-- Works out what is on screen at a given time. It touches no instance and reads no clock.
-- Times are whole milliseconds, so that a long session adds up exactly.

local Subtitles = require(script.Parent.Subtitles)

-- One word's typing. The three counts are the line's graphemes before the word, to its first letter, and to its end.
type Reveal = { text: string, startMs: number, durationMs: number, before: number, first: number, last: number }

export type Timeline = {
	reveals: { Reveal },
	clips: { { audio: string, startMs: number } },
	endMs: number,
}

local function toMs(seconds: number): number
	return math.round(seconds * 1000)
end

-- For each byte, the graphemes up to and including it. Counted on the joined line, as the label counts them.
local function graphemeCounts(text: string): { number }
	local counts = {}
	local count = 0
	for first, last in utf8.graphemes(text) do
		count += 1
		for byte = first, last do
			counts[byte] = count
		end
	end
	return counts
end

local function joinWords(words: { Subtitles.Word }): (string, { number })
	local text = ""
	local firstBytes = {}
	for index, word in ipairs(words) do
		if #text > 0 and #word.Text > 0 and not word.Attached then
			text ..= " "
		end
		firstBytes[index] = #text + 1
		text ..= word.Text
	end
	return text, firstBytes
end

local Typewriter = { toMs = toMs }

function Typewriter.fromSession(session: Subtitles.SubtitleSession): Timeline
	local timeline: Timeline = { reveals = {}, clips = {}, endMs = 0 }
	for _, node in ipairs(session) do
		if node.Audio and node.Audio ~= "" then
			table.insert(timeline.clips, { audio = node.Audio, startMs = timeline.endMs })
		end

		local text, firstBytes = joinWords(node.Nodes)
		local counts = graphemeCounts(text)
		local before = 0
		for index, word in ipairs(node.Nodes) do
			if word.Text ~= "" then
				local last = counts[firstBytes[index] + #word.Text - 1]
				table.insert(timeline.reveals, {
					text = text,
					startMs = timeline.endMs,
					durationMs = toMs(word.Duration),
					before = before,
					first = counts[firstBytes[index]],
					last = last,
				})
				before = last
			end
			timeline.endMs += toMs(word.Duration) + toMs(word.Delay)
		end
		timeline.endMs += toMs(node.Delay or 0)
	end
	return timeline
end

-- A cutscene's lines appear whole.
function Typewriter.fromCutscene(lines: Subtitles.CutsceneLines): Timeline
	local reveals: { Reveal } = {}
	for second, text in lines do
		local count = graphemeCounts(text)[#text] or 0
		table.insert(
			reveals,
			{ text = text, startMs = toMs(second), durationMs = 0, before = 0, first = count, last = count }
		)
	end
	table.sort(reveals, function(a: Reveal, b: Reveal)
		return a.startMs < b.startMs
	end)
	return { reveals = reveals, clips = {}, endMs = if #reveals > 0 then reveals[#reveals].startMs else 0 }
end

local function countStarted(reveals: { Reveal }, nowMs: number): number
	local low, high = 0, #reveals
	while low < high do
		local middle = (low + high + 1) // 2
		if reveals[middle].startMs <= nowMs then
			low = middle
		else
			high = middle - 1
		end
	end
	return low
end

-- Returns the line, how many of its graphemes show, and whether the timeline is over.
-- The typing factor stretches a word's typing as far as the next word's start. It never moves a start.
function Typewriter.at(timeline: Timeline, nowMs: number, typingFactor: number): (string, number, boolean)
	local index = countStarted(timeline.reveals, nowMs)
	local isOver = nowMs >= timeline.endMs
	if index == 0 then
		return "", 0, isOver
	end

	local reveal = timeline.reveals[index]
	local typingMs = typingFactor * reveal.durationMs
	if index < #timeline.reveals then
		typingMs = math.min(typingMs, timeline.reveals[index + 1].startMs - reveal.startMs)
	end
	local sinceMs = nowMs - reveal.startMs
	if sinceMs >= typingMs then
		return reveal.text, reveal.last, isOver
	end

	-- The first letter shows at once. Waiting for its share of the time would make slow typing start late.
	local typed = math.floor((reveal.last - reveal.before) * sinceMs / typingMs)
	return reveal.text, math.max(reveal.first, reveal.before + typed), false
end

return Typewriter
