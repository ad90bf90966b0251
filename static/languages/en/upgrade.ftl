upgrade-introduction = Apply a CRD, then edit it. This tab says what the edit would break, before you apply it.
inspector-outdated = `{ $file }` is not valid YAML. What follows is about the text that it had before.
upgrade-refused = The server would refuse { $file }, against the applied `{ $name }`
upgrade-not-breaking = No breaking change in { $file }, against the applied `{ $name }`
upgrade-harmful = { $file } would harm stored objects of the applied `{ $name }`
upgrade-breaking =
    { $count ->
        [one] { $count } breaking change in { $file }, against the applied `{ $name }`
       *[other] { $count } breaking changes in { $file }, against the applied `{ $name }`
    }
# $text is one of the change- sentences.
upgrade-change-at = `{ $place }`: { $text }
upgrade-tally =
    { $stored ->
        [one] Of { $stored } stored object: { $invalid } invalid, { $forgiven } forgiven, { $losing } losing data
       *[other] Of { $stored } stored objects: { $invalid } invalid, { $forgiven } forgiven, { $losing } losing data
    }
upgrade-unreachable =
    { $stored ->
        [one] No version is served, which leaves { $stored } stored object out of reach.
       *[other] No version is served, which leaves { $stored } stored objects out of reach.
    }
upgrade-no-new-harm =
    { $stored ->
        [one] It does no new harm to { $stored } stored object
       *[other] It does no new harm to { $stored } stored objects
    }
upgrade-harmless =
    { $stored ->
        [one] It leaves { $stored } stored object valid and whole, in every served version.
       *[other] It leaves { $stored } stored objects valid and whole, in every served version.
    }
# This and the next two are the $subject of the sentences below, where that is more than a name.
upgrade-object-as-before = `{ $name }` (as before)
upgrade-object-through = `{ $name }` (through { $versions })
upgrade-object-through-as-before = `{ $name }` (through { $versions }, as before)
upgrade-forgiven = { $subject } breaks the schema, which ratcheting forgives.
upgrade-forgiven-until = { $subject } breaks the schema, which ratcheting forgives until `{ $frozen }` changes.
upgrade-stuck = { $subject } is invalid: every change to `{ $frozen }` is refused until it is mended.
upgrade-invalid = { $subject } is invalid: every update is refused until it is mended.
upgrade-unconverted = { $subject } can't be converted: the conversion webhook fails.
upgrade-loses = { $subject } loses `{ $fields }`.
change-webhook-removed = The conversion webhook is removed, so versions convert by `apiVersion` alone.
change-version-removed = The version is no longer served.
change-name-removed = `{ $name }` is no longer in `{ $list }`.
change-subresource = The `{ $name }` subresource changes, and with it how clients must write.
change-selectable-field = `{ $field }` can no longer be selected by.
change-not-stored = The storage version `{ $storage }` lacks this field, so its values are pruned.
change-type = The type changes from `{ $from }` to `{ $to }`.
change-required = `{ $name }` becomes required.
change-field-removed = `{ $step }` is removed, so its values are pruned.
change-field-declared = This could hold any value, and now has a schema.
change-rule = The rule `{ $source }` is new.
change-harmless-rule = The rule `{ $source }` is new, but all that the old schema allowed passes it.
change-constraint-added = `{ $keyword }: { $to }` is new, which may refuse values that passed.
change-constraint = `{ $keyword }` changes from `{ $from }` to `{ $to }`, which may refuse values that passed.
change-behaviour-added =
    { $effect ->
        [reading] `{ $keyword }: { $to }` is new, so objects without the field read differently.
        [items] `{ $keyword }: { $to }` is new, so items are merged and told apart differently.
       *[applying] `{ $keyword }: { $to }` is new, so server-side apply merges it differently.
    }
change-behaviour-removed =
    { $effect ->
        [reading] `{ $keyword }: { $from }` is removed, so objects without the field read differently.
        [items] `{ $keyword }: { $from }` is removed, so items are merged and told apart differently.
       *[applying] `{ $keyword }: { $from }` is removed, so server-side apply merges it differently.
    }
change-behaviour =
    { $effect ->
        [reading] `{ $keyword }` changes from `{ $from }` to `{ $to }`, so objects without the field read differently.
        [items] `{ $keyword }` changes from `{ $from }` to `{ $to }`, so items are merged and told apart differently.
       *[applying] `{ $keyword }` changes from `{ $from }` to `{ $to }`, so server-side apply merges it differently.
    }
change-not-nullable = `nullable` is removed, so nulls are dropped.
change-not-preserved = `x-kubernetes-preserve-unknown-fields` is removed, so unknown fields are pruned.
