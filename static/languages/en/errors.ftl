two-sentences = { $first } { $second }
type-name-int-or-string = integer or string
# This and the other types are the $wanted and $found of the sentences below.
type-boolean = true or false
type-integer = an integer
type-int-or-string = an integer or a string
type-number = a number
type-string = a string
type-array = a list
type-object = an object
# The $subject of the sentences below, where that is no field's path. A label stands at the end of a line.
error-whole-object = The object
error-required-label = needs { $name }
error-required = { $subject } is required.
error-type-label = must be { $wanted }
error-type = `{ $path }` must be { $wanted }.
error-type-found = { $subject } must be { $wanted }, but is { $found }.
error-format-label = not a valid { $format }
error-format = { $subject } must have the format `{ $format }`.
error-format-example = { $subject } must have the format `{ $format }`, such as `{ $example }`.
error-pattern-label = does not match the pattern
error-pattern = { $subject } must match the pattern `{ $pattern }`.
error-no-such-key-label = a rule reads the absent { $key }
error-no-such-key = The rule on { $subject } reads `{ $key }`, which is absent, and that counts as a failure. Test an optional field with `has()` first, and a map's key with `in`.
error-name-label = not a valid name
error-name = { $subject } may hold only lower-case letters, digits, `-` and `.`, and each part between dots begins and ends with a letter or a digit.
error-enum-label = one of { $choices }
error-enum = { $subject } must be one of { $choices }.
error-duplicate-label = duplicate
error-duplicate = { $subject } repeats an earlier item, in a list of type `{ $list_type }`.
error-junctor-label = fails { $keyword }
error-any-of = { $subject } must fit at least one of the alternatives (`anyOf`).
error-one-of = { $subject } must fit exactly one of the alternatives (`oneOf`).
error-all-of = { $subject } must fit all of the constraints (`allOf`).
error-not = { $subject } has a form that the schema excludes (`not`).
# $detail is the server's own text.
error-other = { $subject }: { $detail }
error-maximum-label = at most { $limit }
error-maximum = { $subject } may be at most { $limit }.
error-minimum-label = at least { $limit }
error-minimum = { $subject } must be at least { $limit }.
error-below-label = below { $limit }
error-below = { $subject } must be below { $limit }.
error-above-label = above { $limit }
error-above = { $subject } must be above { $limit }.
error-multiple-label = a multiple of { $limit }
error-multiple = { $subject } must be a multiple of { $limit }.
error-max-length-label =
    { $count ->
        [one] at most { $count } character
       *[other] at most { $count } characters
    }
error-max-length =
    { $count ->
        [one] { $subject } may have at most { $count } character.
       *[other] { $subject } may have at most { $count } characters.
    }
error-max-bytes-label =
    { $count ->
        [one] at most { $count } byte
       *[other] at most { $count } bytes
    }
error-max-bytes =
    { $count ->
        [one] { $subject } may have at most { $count } byte.
       *[other] { $subject } may have at most { $count } bytes.
    }
error-min-length-label =
    { $count ->
        [one] at least { $count } character
       *[other] at least { $count } characters
    }
error-min-length =
    { $count ->
        [one] { $subject } must have at least { $count } character.
       *[other] { $subject } must have at least { $count } characters.
    }
error-max-items-label =
    { $count ->
        [one] at most { $count } item
       *[other] at most { $count } items
    }
error-max-items =
    { $count ->
        [one] { $subject } may have at most { $count } item.
       *[other] { $subject } may have at most { $count } items.
    }
error-min-items-label =
    { $count ->
        [one] at least { $count } item
       *[other] at least { $count } items
    }
error-min-items =
    { $count ->
        [one] { $subject } must have at least { $count } item.
       *[other] { $subject } must have at least { $count } items.
    }
error-max-entries-label =
    { $count ->
        [one] at most { $count } entry
       *[other] at most { $count } entries
    }
error-max-entries =
    { $count ->
        [one] { $subject } may have at most { $count } entry.
       *[other] { $subject } may have at most { $count } entries.
    }
error-min-entries-label =
    { $count ->
        [one] at least { $count } entry
       *[other] at least { $count } entries
    }
error-min-entries =
    { $count ->
        [one] { $subject } must have at least { $count } entry.
       *[other] { $subject } must have at least { $count } entries.
    }
