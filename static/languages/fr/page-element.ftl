# en 31edb4
element-frame = Exemple interactif : CRD Playground
