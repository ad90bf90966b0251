# en 9e6b36
hover-rule = Règle : `{ $rule }`
# en 27a863
hover-item = élément
# en a248fc
completion-required = { $type_name }, obligatoire
# en 05ac9a
completion-function = fonction
# en 7e4d2e
outline-rules =
    { $count ->
        [one] { $count } règle
       *[other] { $count } règles
    }
# en 1f443e
outline-range = de { $least } à { $most }
# en 36ab25
outline-list = liste
# en 52ebbb
outline-map = map
# en 66a770
outline-int-or-string = int ou string
# en 10fee7
sample-not-valid = Pas encore valide : { $why }
# en 32dec8
sample-status-required = `status` est obligatoire, mais une création le supprime car c’est une sous-ressource
# en 149919
sample-required = `{ $field }` est obligatoire
# en fd5087
draft-no-object = Aucun fichier ne contient d’objet lisible de kind { $kind }.
# en 3a8b98
draft-group = Aucune CRD ne peut définir { $kind } : le groupe d’une CRD contient un point, comme dans example.com/v1, et { $api_version } n’en a pas.
# en 69cad9
draft-unreadable = Aucune CRD ne peut définir { $kind } : { $error }.
# en 7c6e83
draft-refused = Aucune CRD ne peut définir { $kind }. Le serveur répondrait : { $reason }
# en 1c86de
draft-name-taken = Aucune CRD ne peut définir { $kind } : un autre kind de { $group } porte l’un de ses noms.
