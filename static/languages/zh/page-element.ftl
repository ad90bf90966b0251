# en 31edb4
element-frame = 可运行的示例：CRD Playground
