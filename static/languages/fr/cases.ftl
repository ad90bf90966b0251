# en 3f9288
cases-introduction =
    Un cas est un objet que votre CRD doit accepter ou refuser. Chacun est essayé sur toutes les versions servies, et de nouveau à chaque modification de la CRD.
    Ajoutez-en un avec le bouton ci-dessus, ou écrivez `# should pass: titre` ou `# should fail: titre` au-dessus d’un objet, dans n’importe quel fichier.
# en 58f9bc
cases-as-expected = { $count } cas, comme prévu
# en b9f0ae
cases-not-as-expected =
    { $wrong ->
        [one] { $count } cas, dont { $wrong } inattendu
       *[other] { $count } cas, dont { $wrong } inattendus
    }
# en 70d69a
cases-table = Cas de { $kind }
# en 819a14
cases-should = doit
# en 331ce1
cases-passes = passe
# en 43b967
cases-fails = échoue
# en 2e4b25
cases-fails-unknown-field = échoue : champ inconnu
# en 6a31b0
cases-fails-metadata = échoue : metadata
# en 42c3e0
cases-cannot-start = ne démarre pas
# en 6220ef
cases-accepted = Le serveur l’accepte.
# en fbed44
cases-refused = Le serveur le refuse.
# en 1f118d
cases-refused-early = Le serveur le refuse, mais pas à cause d’une limite ou d’une règle du schéma. Est-ce bien l’échec que vise ce cas ?
# en c5155b
cases-before-refused = Le serveur refuse l’objet d’avant la mise à jour.
# en ed41d0
cases-untested-rules =
    { $count ->
        [one] { $count } règle qu’aucun cas ne fait échouer
       *[other] { $count } règles qu’aucun cas ne fait échouer
    }
# en 6da076
cases-rule-errors = `{ $rule }` sur `{ $place }` se termine par une erreur, jamais par false.
# en 76d37b
cases-rule-passes = `{ $rule }` sur `{ $place }` passe toujours.
# en d1b54d
cases-rule-idle = `{ $rule }` sur `{ $place }` n’est jamais évaluée.
# en 57e1c2
cases-should-pass = passer
# en 2d13b3
cases-should-fail = échouer
# en b471f0
cases-should-pass-update = passer en mise à jour
# en 6ee57b
cases-should-fail-update = échouer en mise à jour
# en 0ddbd8
cases-misspelt = Ce commentaire ne définit aucun cas. Vouliez-vous dire `{ $right }: titre` ?
# en 26299e
cases-before-unreadable = L’objet d’avant cette mise à jour est illisible.
# en eac816
cases-no-object = Aucun objet lisible ne figure sous ce commentaire.
# en ad706a
cases-no-case = Aucun cas ne suit ce commentaire.
# en dd378e
cases-no-crd = Aucune CRD ne définit `{ $kind }` dans `{ $api_version }`.
# en bd5291
cases-no-version = `{ $kind }` n’a pas de version servie `{ $name }`.
# en 529e0f
cases-other-object = Une mise à jour doit avoir le kind, le nom et le namespace de l’objet qui la précède.
# en 41d08e
cases-file-has-no-object = { $file } ne contient aucun objet lisible d’un kind défini par une CRD.
# en f9c98e
cases-apply-first = Une mise à jour part de l’objet stocké. Appliquez d’abord { $file }, puis modifiez-le.
# en d51a32
export-mend-cases = Corrigez d’abord les cas qui ne peuvent pas être essayés.
# en 26a81d
export-no-cases = Il n’y a aucun cas à exporter.
# en 745814
export-mend-crd = Corrigez d’abord { $name }, que le serveur refuserait.
# en fb61af
export-should-pass = En { $version }, ceci doit passer : { $title }
# en 87535e
export-should-fail = En { $version }, ceci doit échouer : { $title }
# en b2e9f6
export-should-pass-update = En { $version }, cette mise à jour doit passer : { $title }
# en e2cabb
export-should-fail-update = En { $version }, cette mise à jour doit échouer : { $title }
