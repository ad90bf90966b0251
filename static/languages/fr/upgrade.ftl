# en d84552
upgrade-introduction = Appliquez une CRD, puis modifiez-la. Cet onglet indique ce que la modification casserait, avant que vous ne l’appliquiez.
# en 6d83e6
inspector-outdated = `{ $file }` n’est pas du YAML valide. Ce qui suit concerne le texte qu’il contenait auparavant.
# en 75af18
upgrade-refused = Le serveur refuserait { $file }, compte tenu de la CRD `{ $name }` appliquée
# en 5d73bd
upgrade-not-breaking = Aucun changement incompatible dans { $file }, par rapport à la CRD `{ $name }` appliquée
# en dfff15
upgrade-harmful = { $file } nuirait à des objets stockés de la CRD `{ $name }` appliquée
# en 9280f1
upgrade-breaking =
    { $count ->
        [one] { $count } changement incompatible dans { $file }, par rapport à la CRD `{ $name }` appliquée
       *[other] { $count } changements incompatibles dans { $file }, par rapport à la CRD `{ $name }` appliquée
    }
# en 6346dc
upgrade-change-at = `{ $place }` : { $text }
# en 43a66b
upgrade-tally =
    { $stored ->
        [one] Sur { $stored } objet stocké : { $invalid } en erreur, { $forgiven } en erreur tolérée, { $losing } avec perte de données
       *[other] Sur { $stored } objets stockés : { $invalid } en erreur, { $forgiven } en erreur tolérée, { $losing } avec perte de données
    }
# en f2fa63
upgrade-unreachable =
    { $stored ->
        [one] Aucune version n’est servie, ce qui rend { $stored } objet stocké inaccessible.
       *[other] Aucune version n’est servie, ce qui rend { $stored } objets stockés inaccessibles.
    }
# en 4d6303
upgrade-no-new-harm =
    { $stored ->
        [one] Aucun nouveau dommage pour { $stored } objet stocké
       *[other] Aucun nouveau dommage pour { $stored } objets stockés
    }
# en 0db4c4
upgrade-harmless =
    { $stored ->
        [one] { $stored } objet stocké reste valide et intact, dans toutes les versions servies.
       *[other] { $stored } objets stockés restent valides et intacts, dans toutes les versions servies.
    }
# en b00cd8
upgrade-object-as-before = `{ $name }` (comme avant)
# en 763c36
upgrade-object-through = `{ $name }` (via { $versions })
# en db4622
upgrade-object-through-as-before = `{ $name }` (via { $versions }, comme avant)
# en 61e1f1
upgrade-forgiven = { $subject } enfreint le schéma, ce que le ratcheting tolère.
# en 00fba5
upgrade-forgiven-until = { $subject } enfreint le schéma, ce que le ratcheting tolère tant qu’on ne modifie pas `{ $frozen }`.
# en 478f31
upgrade-stuck = { $subject } est invalide : toute modification de `{ $frozen }` est refusée tant qu’il n’est pas corrigé.
# en 1eae31
upgrade-invalid = { $subject } est invalide : toute mise à jour est refusée tant qu’il n’est pas corrigé.
# en c878bf
upgrade-unconverted = { $subject } ne peut pas être converti : le webhook de conversion échoue.
# en 3dbb8e
upgrade-loses = { $subject } perd `{ $fields }`.
# en 96eb7d
change-webhook-removed = Le webhook de conversion est retiré : la conversion entre versions ne change plus que `apiVersion`.
# en 576c5e
change-version-removed = La version n’est plus servie.
# en 1a3a04
change-name-removed = `{ $name }` ne figure plus dans `{ $list }`.
# en 2d95db
change-subresource = La sous-ressource `{ $name }` change, et avec elle la façon dont les clients doivent écrire.
# en 387c22
change-selectable-field = `{ $field }` ne peut plus servir dans un sélecteur.
# en f22d8f
change-not-stored = La version de stockage `{ $storage }` n’a pas ce champ : ses valeurs sont donc élaguées.
# en a795b1
change-type = Le type passe de `{ $from }` à `{ $to }`.
# en e059a7
change-required = `{ $name }` devient obligatoire.
# en 92aff3
change-field-removed = `{ $step }` est retiré : ses valeurs sont donc élaguées.
# en b0e5b7
change-field-declared = Ce champ pouvait contenir n’importe quelle valeur, et a désormais un schéma.
# en 2fdab3
change-rule = La règle `{ $source }` est nouvelle.
# en 59432e
change-harmless-rule = La règle `{ $source }` est nouvelle, mais tout ce que l’ancien schéma acceptait la respecte.
# en cf28c2
change-constraint-added = `{ $keyword }: { $to }` est nouveau, ce qui peut faire refuser des valeurs jusqu’ici acceptées.
# en 4e05e1
change-constraint = `{ $keyword }` passe de `{ $from }` à `{ $to }`, ce qui peut faire refuser des valeurs jusqu’ici acceptées.
# en 8e3fd8
change-behaviour-added =
    { $effect ->
        [reading] `{ $keyword }: { $to }` est nouveau : les objets sans ce champ se lisent autrement.
        [items] `{ $keyword }: { $to }` est nouveau : les éléments sont fusionnés et distingués autrement.
       *[applying] `{ $keyword }: { $to }` est nouveau : le server-side apply le fusionne autrement.
    }
# en b95b80
change-behaviour-removed =
    { $effect ->
        [reading] `{ $keyword }: { $from }` est retiré : les objets sans ce champ se lisent autrement.
        [items] `{ $keyword }: { $from }` est retiré : les éléments sont fusionnés et distingués autrement.
       *[applying] `{ $keyword }: { $from }` est retiré : le server-side apply le fusionne autrement.
    }
# en c00eda
change-behaviour =
    { $effect ->
        [reading] `{ $keyword }` passe de `{ $from }` à `{ $to }` : les objets sans ce champ se lisent autrement.
        [items] `{ $keyword }` passe de `{ $from }` à `{ $to }` : les éléments sont fusionnés et distingués autrement.
       *[applying] `{ $keyword }` passe de `{ $from }` à `{ $to }` : le server-side apply le fusionne autrement.
    }
# en a730a5
change-not-nullable = `nullable` est retiré : les valeurs null sont donc supprimées.
# en fcddce
change-not-preserved = `x-kubernetes-preserve-unknown-fields` est retiré : les champs inconnus sont donc élagués.
