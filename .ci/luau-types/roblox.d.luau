-- The part of Roblox's API that the player uses, with the types that its reference gives.

declare extern type EnumItem with end
declare extern type Color3 with end
declare extern type Vector2 with
	Y: number
end
declare extern type UDim2 with
	function __add(self, other: UDim2): UDim2
end
declare extern type RBXScriptConnection with
	function Disconnect(self): ()
end
declare extern type RBXScriptSignal with
	function Connect(self, listener: (number) -> ()): RBXScriptConnection
end

declare extern type Instance with
	Name: string
	Parent: Instance?
	function Destroy(self): ()
	function GetChildren(self): { Instance }
	function IsA(self, className: string): boolean
	function WaitForChild(self, name: string): Instance
end
declare extern type ScreenGui extends Instance with
	ResetOnSpawn: boolean
end
declare extern type UIStroke extends Instance with
	Thickness: number
	Transparency: number
end
declare extern type TextLabel extends Instance with
	AnchorPoint: Vector2
	AutoLocalize: boolean
	AutomaticSize: EnumItem
	BackgroundTransparency: number
	Font: EnumItem
	MaxVisibleGraphemes: number
	Position: UDim2
	RichText: boolean
	Size: UDim2
	Text: string
	TextBounds: Vector2
	TextColor3: Color3
	TextScaled: boolean
	TextSize: number
	TextStrokeTransparency: number
	TextTransparency: number
	TextWrapped: boolean
	Visible: boolean
	function Clone(self): TextLabel
end
declare extern type Sound extends Instance with
	IsLoaded: boolean
	IsPlaying: boolean
	SoundId: string
	TimeLength: number
	TimePosition: number
	function Play(self): ()
	function Stop(self): ()
end
declare extern type AudioPlayer extends Instance with
	Asset: string
	AutoLoad: boolean
	IsPlaying: boolean
	IsReady: boolean
	TimeLength: number
	TimePosition: number
	function Play(self): ()
	function Stop(self): ()
end
declare extern type Wire extends Instance with
	SourceInstance: Instance?
	TargetInstance: Instance?
end
declare extern type ContentProvider extends Instance with
	function PreloadAsync(self, instances: { Instance }, callback: ((string, EnumItem) -> ())?): ()
end
declare extern type GuiService extends Instance with
	PreferredTransparency: number
	ReducedMotionEnabled: boolean
end
declare extern type Players extends Instance with
	LocalPlayer: Instance
end
declare extern type RunService extends Instance with
	PreRender: RBXScriptSignal
end

declare game: {
	GetService: ((any, "ContentProvider") -> ContentProvider)
		& ((any, "GuiService") -> GuiService)
		& ((any, "Players") -> Players)
		& ((any, "ReplicatedStorage") -> any)
		& ((any, "RunService") -> RunService)
		& ((any, "SoundService") -> Instance),
}
declare Instance: {
	new: (("AudioDeviceOutput") -> Instance)
		& (("AudioPlayer") -> AudioPlayer)
		& (("ScreenGui") -> ScreenGui)
		& (("Sound") -> Sound)
		& (("TextLabel") -> TextLabel)
		& (("UIStroke") -> UIStroke)
		& (("Wire") -> Wire),
}
declare Enum: {
	AssetFetchStatus: { Success: EnumItem },
	AutomaticSize: { Y: EnumItem },
	Font: { BuilderSansMedium: EnumItem },
}
declare Color3: { new: (number, number, number) -> Color3 }
declare Vector2: { new: (number, number) -> Vector2 }
declare UDim2: { fromOffset: (number, number) -> UDim2, fromScale: (number, number) -> UDim2 }
declare task: { spawn: (thread | () -> ()) -> thread }
declare utf8: { graphemes: (string) -> () -> (number, number) }
declare script: any
