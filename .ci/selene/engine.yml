base: luau
globals:
  Color3: { any: true }
  Enum: { any: true }
  game: { any: true }
  Instance: { any: true }
  script: { any: true }
  task: { any: true }
  UDim2: { any: true }
  Vector2: { any: true }
  utf8.graphemes:
    args:
      - type: string
