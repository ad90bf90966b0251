# en 6ade1b
markers-version-gone = Cette version a disparu.
# en 6df8fe
markers-field-gone = Ce champ a disparu.
# en 4584cf
markers-version-new = Cette version est nouvelle.
# en 6e1f24
markers-field-new = Ce champ est nouveau, de type `{ $type_name }`.
# en df42e4
markers-type-changed = Le type est désormais `{ $type_name }`.
# en 74af39
markers-description-changed = La description a changé. Elle provient du texte du commentaire.
# en b9a187
markers-above-kind = { $kind } { $name } : au-dessus du type `{ $kind }`
# en cfaa5f
markers-above-field = { $kind } { $name } : au-dessus du champ `{ $path }`
# en cc9a51
markers-above-type = { $kind } { $name } : au-dessus du type de `{ $path }`
# en 2250e3
markers-refused = controller-gen refuse `{ $keyword }` sur ce type.
# en c9286b
markers-none = Aucun marqueur ne produit ce `{ $keyword }`.
