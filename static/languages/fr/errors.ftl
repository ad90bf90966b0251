# en 38ef34
two-sentences = { $first } { $second }
# en 2a0a8f
type-name-int-or-string = integer ou string
# en 139957
type-boolean = un booléen
# en 4c143d
type-integer = un entier
# en 8561cc
type-int-or-string = un entier ou une chaîne
# en 39cf2d
type-number = un nombre
# en df7680
type-string = une chaîne
# en f3ee06
type-array = une liste
# en fe19e4
type-object = un objet
# en 4ed583
error-whole-object = L’objet
# en b2d7c3
error-required-label = { $name } manquant
# en e7cbf7
error-required = { $subject } est obligatoire.
# en 72a8e7
error-type-label = doit être { $wanted }
# en a09a49
error-type = `{ $path }` doit être { $wanted }.
# en 782faa
error-type-found = { $subject } doit être { $wanted }, mais c’est { $found }.
# en 7e9f6d
error-format-label = format { $format } non respecté
# en eac8af
error-format = { $subject } doit être au format `{ $format }`.
# en 83417a
error-format-example = { $subject } doit être au format `{ $format }`, par exemple `{ $example }`.
# en 1c1c60
error-pattern-label = ne correspond pas au motif
# en f37bb8
error-pattern = { $subject } doit correspondre au motif `{ $pattern }`.
# en c535af
error-no-such-key-label = une règle lit { $key }, qui est absent
# en 5c6774
error-no-such-key = La règle sur { $subject } lit `{ $key }`, qui est absent, ce qui compte comme un échec. Testez d’abord un champ facultatif avec `has()`, et la clé d’une map avec `in`.
# en 68ad44
error-name-label = nom non valide
# en d14aac
error-name = { $subject } ne peut contenir que des minuscules, des chiffres, `-` et `.`, et chaque partie entre les points commence et finit par une lettre ou un chiffre.
# en bef06f
error-enum-label = parmi { $choices }
# en 59d292
error-enum = { $subject } doit valoir l’une de ces valeurs : { $choices }.
# en afe782
error-duplicate-label = doublon
# en c4a76f
error-duplicate = { $subject } répète un élément précédent, dans une liste de type `{ $list_type }`.
# en 63b7ef
error-junctor-label = ne respecte pas { $keyword }
# en 25219a
error-any-of = { $subject } doit respecter au moins une des variantes (`anyOf`).
# en 48d680
error-one-of = { $subject } doit respecter une et une seule des variantes (`oneOf`).
# en d34e1e
error-all-of = { $subject } doit respecter toutes les contraintes (`allOf`).
# en 687ae4
error-not = { $subject } a une forme que le schéma exclut (`not`).
# en a42c95
error-other = { $subject } : { $detail }
# en a6a00b
error-maximum-label = au plus { $limit }
# en 8a04f0
error-maximum = { $subject } ne doit pas dépasser { $limit }.
# en dbaa0c
error-minimum-label = au moins { $limit }
# en a2f504
error-minimum = { $subject } doit valoir au moins { $limit }.
# en 3fc338
error-below-label = moins de { $limit }
# en 86d4a8
error-below = { $subject } doit être strictement inférieur à { $limit }.
# en 7f03bc
error-above-label = plus de { $limit }
# en b5d968
error-above = { $subject } doit être strictement supérieur à { $limit }.
# en 5b1c1e
error-multiple-label = un multiple de { $limit }
# en 88d274
error-multiple = { $subject } doit être un multiple de { $limit }.
# en 6b277b
error-max-length-label =
    { $count ->
        [one] au plus { $count } caractère
       *[other] au plus { $count } caractères
    }
# en c33f70
error-max-length =
    { $count ->
        [one] { $subject } ne doit pas dépasser { $count } caractère.
       *[other] { $subject } ne doit pas dépasser { $count } caractères.
    }
# en 6fbc5b
error-max-bytes-label =
    { $count ->
        [one] au plus { $count } octet
       *[other] au plus { $count } octets
    }
# en 40e1f7
error-max-bytes =
    { $count ->
        [one] { $subject } ne doit pas dépasser { $count } octet.
       *[other] { $subject } ne doit pas dépasser { $count } octets.
    }
# en 0aa50b
error-min-length-label =
    { $count ->
        [one] au moins { $count } caractère
       *[other] au moins { $count } caractères
    }
# en aa48e9
error-min-length =
    { $count ->
        [one] { $subject } doit compter au moins { $count } caractère.
       *[other] { $subject } doit compter au moins { $count } caractères.
    }
# en 5f41ed
error-max-items-label =
    { $count ->
        [one] au plus { $count } élément
       *[other] au plus { $count } éléments
    }
# en 41d274
error-max-items =
    { $count ->
        [one] { $subject } ne doit pas dépasser { $count } élément.
       *[other] { $subject } ne doit pas dépasser { $count } éléments.
    }
# en f7bbde
error-min-items-label =
    { $count ->
        [one] au moins { $count } élément
       *[other] au moins { $count } éléments
    }
# en 78b884
error-min-items =
    { $count ->
        [one] { $subject } doit compter au moins { $count } élément.
       *[other] { $subject } doit compter au moins { $count } éléments.
    }
# en b85283
error-max-entries-label =
    { $count ->
        [one] au plus { $count } entrée
       *[other] au plus { $count } entrées
    }
# en 879e53
error-max-entries =
    { $count ->
        [one] { $subject } ne doit pas dépasser { $count } entrée.
       *[other] { $subject } ne doit pas dépasser { $count } entrées.
    }
# en f36c30
error-min-entries-label =
    { $count ->
        [one] au moins { $count } entrée
       *[other] au moins { $count } entrées
    }
# en 7f1f63
error-min-entries =
    { $count ->
        [one] { $subject } doit compter au moins { $count } entrée.
       *[other] { $subject } doit compter au moins { $count } entrées.
    }
