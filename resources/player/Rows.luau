--!strict
-- The labels on screen. Row 0 is the authored label, and overlapping subtitles get clones below it.

local GuiService = game:GetService("GuiService")
local Players = game:GetService("Players")

local ROW_PIXELS = 34
-- Kept between rows whose text is taller than a row: wrapped, or enlarged by the player's text size.
local GAP_PIXELS = 4

export type Row = {
	show: (text: string, visibleGraphemes: number, opacity: number) -> (),
	release: () -> (),
}

export type Rows = { take: () -> Row, destroy: () -> () }

local function createLabel(): (TextLabel, ScreenGui)
	local screen = Instance.new("ScreenGui")
	screen.Name = "Subtitles"
	screen.ResetOnSpawn = false

	local label = Instance.new("TextLabel")
	label.AnchorPoint = Vector2.new(0.5, 0)
	label.Position = UDim2.fromScale(0.5, 0.74)
	label.Size = UDim2.fromScale(0.8, 0)
	label.AutomaticSize = Enum.AutomaticSize.Y
	label.BackgroundTransparency = 1
	label.Font = Enum.Font.BuilderSansMedium
	label.TextColor3 = Color3.new(1, 1, 1)
	label.TextSize = 26
	label.TextWrapped = true
	label.Parent = screen

	local outline = Instance.new("UIStroke")
	outline.Thickness = 2
	outline.Parent = label

	screen.Parent = Players.LocalPlayer:WaitForChild("PlayerGui")
	return label, screen
end

-- Remembers a label's authored transparencies, and returns the way to fade them together.
local function faderOf(label: TextLabel): (opacity: number, backgroundFactor: number) -> ()
	local text, textStroke, background =
		label.TextTransparency, label.TextStrokeTransparency, label.BackgroundTransparency
	local strokes: { [UIStroke]: number } = {}
	for _, child in label:GetChildren() do
		if child:IsA("UIStroke") then
			strokes[child :: UIStroke] = (child :: UIStroke).Transparency
		end
	end

	return function(opacity, backgroundFactor)
		local function faded(transparency: number): number
			return transparency + (1 - transparency) * (1 - opacity)
		end
		label.TextTransparency = faded(text)
		label.TextStrokeTransparency = faded(textStroke)
		-- A label authored with no background does not gain one.
		label.BackgroundTransparency = faded(if background < 1 then background * backgroundFactor else 1)
		for stroke, transparency in strokes do
			stroke.Transparency = faded(transparency)
		end
	end
end

local Rows = {}

function Rows.new(authored: TextLabel?): Rows
	local top: TextLabel
	local screen: ScreenGui?
	if authored then
		top = authored
	else
		top, screen = createLabel()
	end
	-- Tags and translations would change the text under the grapheme counts. Scaling ignores the player's text size.
	top.RichText = false
	top.AutoLocalize = false
	top.TextScaled = false
	top.Text = ""
	top.Visible = false
	-- Clones come from a copy, because the authored label may be half faded when one is needed.
	local template = top:Clone()

	local isTaken: { [number]: boolean } = {}
	-- Outlives a row's subtitle, so that the rows below do not jump when it ends.
	local heights: { [number]: number } = {}

	local function take(): Row
		if next(isTaken) == nil then
			table.clear(heights)
		end
		local row = 0
		while isTaken[row] do
			row += 1
		end
		isTaken[row] = true

		local label = top
		if row > 0 then
			label = template:Clone()
			label.Parent = top.Parent
		end
		local fade = faderOf(label)
		local shownText = ""

		local function show(text: string, visibleGraphemes: number, opacity: number)
			-- Written once and revealed, because a growing text makes a centred line jump.
			if text ~= shownText then
				shownText = text
				label.Text = text
			end
			label.MaxVisibleGraphemes = visibleGraphemes
			label.Visible = visibleGraphemes > 0 and opacity > 0
			fade(opacity, GuiService.PreferredTransparency)

			heights[row] = math.max(ROW_PIXELS, label.TextBounds.Y + GAP_PIXELS)
			if row > 0 then
				local offset = 0
				for above = 0, row - 1 do
					offset += heights[above] or ROW_PIXELS
				end
				label.Position = top.Position + UDim2.fromOffset(0, offset)
			end
		end

		local function release()
			isTaken[row] = nil
			if row > 0 then
				label:Destroy()
				return
			end
			label.Visible = false
			label.Text = ""
			label.MaxVisibleGraphemes = -1
			fade(1, 1)
		end

		return { show = show, release = release }
	end

	local function destroy()
		template:Destroy()
		if screen then
			screen:Destroy()
		end
	end

	return { take = take, destroy = destroy }
end

return Rows
