# en 6ade1b
markers-version-gone = 此版本已被移除。
# en 6df8fe
markers-field-gone = 此字段已被移除。
# en 4584cf
markers-version-new = 此版本是新增的。
# en 6e1f24
markers-field-new = 此字段是新增的，类型为 `{ $type_name }`。
# en df42e4
markers-type-changed = 类型现在是 `{ $type_name }`。
# en 74af39
markers-description-changed = 描述已更改。描述来自注释的正文。
# en b9a187
markers-above-kind = { $kind } { $name }：写在类型 `{ $kind }` 上方
# en cfaa5f
markers-above-field = { $kind } { $name }：写在字段 `{ $path }` 上方
# en cc9a51
markers-above-type = { $kind } { $name }：写在 `{ $path }` 的类型上方
# en 2250e3
markers-refused = controller-gen 不接受在此类型上使用 `{ $keyword }`。
# en c9286b
markers-none = 没有任何标记能生成这个 `{ $keyword }`。
