element-frame = Live example: CRD Playground
