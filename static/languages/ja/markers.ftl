# en 6ade1b
markers-version-gone = このバージョンは削除されました。
# en 6df8fe
markers-field-gone = このフィールドは削除されました。
# en 4584cf
markers-version-new = このバージョンは新規です。
# en 6e1f24
markers-field-new = このフィールドは新規で、型は`{ $type_name }`です。
# en df42e4
markers-type-changed = 型が`{ $type_name }`に変わりました。
# en 74af39
markers-description-changed = 説明が変わりました。説明はコメントの本文から生成されます。
# en b9a187
markers-above-kind = { $kind } { $name }: 型`{ $kind }`の上
# en cfaa5f
markers-above-field = { $kind } { $name }: フィールド`{ $path }`の上
# en cc9a51
markers-above-type = { $kind } { $name }: `{ $path }`の型の上
# en 2250e3
markers-refused = controller-genは、この型に対する`{ $keyword }`を受け付けません。
# en c9286b
markers-none = この`{ $keyword }`を生成するマーカーはありません。
