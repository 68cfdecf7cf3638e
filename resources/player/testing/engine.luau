-- A small model of what the player uses of Roblox, as its documentation describes it. Time moves only in `frame`.
-- The host supplies `graphemeEnds`, because the open-source VM has no utf8.graphemes.

local engine = {
	now = 0,
	-- By asset: { length, loadSeconds?, fails? }. An asset that is not listed never answers.
	assets = {},
	rewindsAtEnd = true,
	gui = { ReducedMotionEnabled = false, PreferredTransparency = 1 },
	textHeight = 26,
}
local instances, listeners, sleepers = {}, {}, {}

local UDim2 = {}
local udimMeta = {}
local function udim(yScale, yOffset)
	return setmetatable({ Y = { Scale = yScale, Offset = yOffset } }, udimMeta)
end
function udimMeta.__add(a, b)
	return udim(a.Y.Scale + b.Y.Scale, a.Y.Offset + b.Y.Offset)
end
function UDim2.fromScale(_, y)
	return udim(y, 0)
end
function UDim2.fromOffset(_, y)
	return udim(0, y)
end

local NONE = {}
-- Reading or writing anything else is an error, as it is in the engine.
local PROPERTIES = {
	Folder = {},
	ScreenGui = { ResetOnSpawn = true },
	UIStroke = { Thickness = 1, Transparency = 0 },
	AudioDeviceOutput = {},
	AudioEmitter = {},
	Wire = { SourceInstance = NONE, TargetInstance = NONE },
	Sound = { SoundId = "", IsLoaded = false, IsPlaying = false, TimePosition = 0, TimeLength = 0 },
	AudioPlayer = { Asset = "", AutoLoad = true, IsReady = false, IsPlaying = false, TimePosition = 0, TimeLength = 0 },
	TextLabel = {
		AnchorPoint = NONE,
		AutoLocalize = true,
		AutomaticSize = NONE,
		BackgroundTransparency = 0,
		Font = NONE,
		MaxVisibleGraphemes = -1,
		Position = udim(0, 0),
		RichText = false,
		Size = NONE,
		Text = "Label",
		TextColor3 = NONE,
		TextScaled = false,
		TextSize = 8,
		TextStrokeTransparency = 1,
		TextTransparency = 0,
		TextWrapped = false,
		Visible = true,
	},
}

local methods = {}
local instanceMeta = {}
function instanceMeta.__index(self, key)
	if key == "TextBounds" then
		return { Y = if self.Text == "" then 0 else engine.textHeight }
	end
	local value = methods[key] or self.values[key]
	assert(value ~= nil, `{key} is not a member of {self.ClassName}`)
	return if value == NONE then nil else value
end
function instanceMeta.__newindex(self, key, value)
	assert(self.values[key] ~= nil, `{key} is not a member of {self.ClassName}`)
	self.writes[key] = (self.writes[key] or 0) + 1
	self.values[key] = if value == nil then NONE else value
end

local function newInstance(className)
	local values = table.clone(PROPERTIES[className])
	values.Name, values.Parent = className, NONE
	local instance = { ClassName = className, values = values, writes = {}, createdAt = engine.now }
	table.insert(instances, instance)
	return setmetatable(instance, instanceMeta)
end

function engine.find(test)
	local found = {}
	for _, instance in instances do
		if type(test) == "string" and instance.ClassName == test or type(test) == "function" and test(instance) then
			table.insert(found, instance)
		end
	end
	return found
end

function methods.IsA(self, className)
	return self.ClassName == className
end
function methods.GetChildren(self)
	return engine.find(function(instance)
		return instance.Parent == self
	end)
end
function methods.Clone(self)
	local copy = newInstance(self.ClassName)
	rawset(copy, "values", table.clone(self.values))
	copy.Parent = nil
	for _, child in self:GetChildren() do
		child:Clone().Parent = copy
	end
	return copy
end
function methods.Destroy(self)
	for _, child in self:GetChildren() do
		child:Destroy()
	end
	self.Parent = nil
	local index = table.find(instances, self)
	if index then
		table.remove(instances, index)
	end
end
function methods.Play(self)
	self.IsPlaying = true
end
function methods.Pause(self)
	assert(self.ClassName == "Sound", "Only a Sound has Pause")
	self.IsPlaying = false
end
function methods.Stop(self)
	self.IsPlaying = false
	if self.ClassName == "Sound" then
		self.TimePosition = 0
	end
end

-- "Success", "Failure", or nil while the asset is still on its way.
local function fetchStatus(audio)
	local asset = engine.assets[audio.values.SoundId or audio.values.Asset]
	if not asset or engine.now < audio.createdAt + (asset.loadSeconds or 0) then
		return nil
	elseif asset.fails then
		return "Failure"
	end
	audio[if audio.ClassName == "Sound" then "IsLoaded" else "IsReady"] = true
	audio.TimeLength = asset.length
	return "Success"
end

local function resume(thread, ...)
	assert(coroutine.resume(thread, ...))
	return thread
end

function engine.frame(seconds)
	engine.now += seconds
	for _, audio in instances do
		if audio.values.TimeLength and fetchStatus(audio) == "Success" and audio.IsPlaying then
			audio.TimePosition += seconds
			if audio.TimePosition >= audio.TimeLength then
				audio.IsPlaying = false
				audio.TimePosition = if engine.rewindsAtEnd then 0 else audio.TimeLength
			end
		end
	end
	local woken = sleepers
	sleepers = {}
	for _, thread in woken do
		resume(thread)
	end
	for _, listener in table.clone(listeners) do
		if table.find(listeners, listener) then
			listener(seconds)
		end
	end
end

-- Frames of 10 ms until the clock reads `seconds`.
function engine.runTo(seconds)
	while engine.now < seconds - 1e-6 do
		engine.frame(0.01)
	end
end

function engine.census()
	return `{#instances} instances, {#listeners} listeners`
end

local playerGui = newInstance("Folder")
local services = {
	GuiService = engine.gui,
	SoundService = newInstance("Folder"),
	Players = { LocalPlayer = {} },
	ContentProvider = {},
	RunService = { PreRender = {} },
}
function services.Players.LocalPlayer.WaitForChild()
	return playerGui
end
function services.ContentProvider.PreloadAsync(_, list, callback)
	for _, audio in list do
		while not fetchStatus(audio) do
			table.insert(sleepers, coroutine.running())
			coroutine.yield()
		end
		callback(audio.SoundId, fetchStatus(audio))
	end
end
function services.RunService.PreRender.Connect(_, listener)
	table.insert(listeners, listener)
	return {
		Disconnect = function()
			table.remove(listeners, (assert(table.find(listeners, listener))))
		end,
	}
end
engine.services = services

local function graphemes(text)
	local nextEnd = string.gmatch(graphemeEnds(text), "%d+")
	local last = 0
	return function()
		local first = last + 1
		last = tonumber((nextEnd()))
		return if last then first else nil, last
	end
end

engine.globals = {
	game = {
		GetService = function(_, name)
			return assert(services[name], name)
		end,
	},
	task = {
		spawn = function(work, ...)
			return resume(if type(work) == "thread" then work else coroutine.create(work), ...)
		end,
	},
	os = {
		clock = function()
			return engine.now
		end,
	},
	utf8 = { graphemes = graphemes },
	Instance = { new = newInstance },
	UDim2 = UDim2,
	Vector2 = { new = table.pack },
	Color3 = { new = table.pack },
	Enum = { AssetFetchStatus = { Success = "Success" }, AutomaticSize = { Y = "Y" }, Font = { BuilderSansMedium = 1 } },
}

return engine
