# en 31edb4
element-frame = 実行できるサンプル: CRD Playground
