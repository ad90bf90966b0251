markers-version-gone = This version is gone.
markers-field-gone = This field is gone.
markers-version-new = This version is new.
markers-field-new = This field is new, of the type `{ $type_name }`.
markers-type-changed = The type is now `{ $type_name }`.
markers-description-changed = The description changed. It comes from the text of the comment.
# $name is that of the version.
markers-above-kind = { $kind } { $name }: above the type `{ $kind }`
markers-above-field = { $kind } { $name }: above the field `{ $path }`
markers-above-type = { $kind } { $name }: above the type of `{ $path }`
markers-refused = controller-gen refuses `{ $keyword }` on this type.
markers-none = No marker gives this `{ $keyword }`.
