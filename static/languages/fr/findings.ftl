# en 2b7442
finding-quiet-rules =
    { $count ->
        [one] { $count } règle respectée ou sans champ à valider
       *[other] { $count } règles respectées ou sans champ à valider
    }
# en f580bc
finding-warning = Avertissement du serveur : { $text }
# en 9d828a
finding-forgiven = { $error }. C’est toléré, car cette mise à jour ne touche pas à la valeur.
# en bb3cdb
finding-pruned = Le serveur ne conserve pas `{ $path }`, qui n’est pas un champ connu.
# en eaa295
finding-lost-in-conversion = `{ $path }` est perdu lors de la conversion vers { $version }, qui n’a pas ce champ.
# en d94e7f
finding-pruned-null = Le serveur ne conserve pas `{ $path }`, qui vaut null sans être nullable.
# en 07fea9
finding-unknown-field = `{ $path }` n’est pas un champ connu, et le client a demandé la validation stricte des champs.
# en 4b925a
finding-duplicate-field = `{ $path }` figure deux fois, et le client a demandé la validation stricte des champs.
# en 6b9345
finding-defaulted = `{ $path }` reçoit sa valeur par défaut, `{ $value }`.
# en 027133
finding-patch-failed = L’opération { $number } du patch a échoué : { $message }.
# en debc28
finding-patch-failed-at = L’opération { $number } du patch a échoué sur `{ $pointer }` : { $message }.
# en 09f63d
finding-quota = Quota `{ $name }` : { $entry } : { $used } sur { $hard }
# en 21f3aa
finding-served = `{ $path }` est désormais servi.
# en ffb47c
finding-unserved = `{ $path }` n’est plus servi.
# en e8f2eb
rule-passed = La règle `{ $rule }` sur `{ $path }` est respectée.
# en 7463f2
rule-failed = La règle `{ $rule }` sur `{ $path }` a échoué : { $message }
# en 182afa
rule-out-of-budget = La règle `{ $rule }` sur `{ $path }` a épuisé le budget de l’objet.
# en c9c0f3
rule-skipped = La règle `{ $rule }` sur `{ $path }` n’a pas été évaluée.
# en ab62af
rule-skipped-absent = Le champ est absent ou null.
# en 9738b8
rule-skipped-no-old-value = C’est une règle de transition, et le champ n’a pas d’ancienne valeur.
# en 2c8575
rule-skipped-errors = L’objet a une erreur de type, de taille, d’enum ou de champ obligatoire.
# en 65f987
rule-skipped-rule-cost = Une règle précédente a dépassé la limite de coût.
# en 2e241e
rule-skipped-message-cost = Une messageExpression précédente a dépassé une limite de coût.
# en 697e89
rule-skipped-budget = Les règles précédentes ont épuisé le budget de l’objet.
# en bb8082
rule-cost = Elle a coûté { $cost }.
# en 097cf5
finding-policy = Politique `{ $name }` : { $outcome }
# en e6ec05
finding-policy-no-such-key = La politique `{ $policy }` lit `{ $key }`, qui est absent. Si ce n’est pas une faute de frappe, testez d’abord un champ facultatif avec `has()`, et la clé d’une map avec `in`.
# en e9fa75
finding-policy-binding = Politique `{ $name }`, liaison `{ $binding }` : { $outcome }
# en 2b083b
policy-unbound = Aucune liaison ne désigne cette politique, qui est donc sans effet.
# en 845260
policy-no-params = Aucun paramètre n’a été trouvé, ce que la liaison autorise.
# en 9c7f96
policy-passed = Toutes les validations ont réussi.
# en 1fc04a
policy-passed-with-params = Toutes les validations ont réussi avec les paramètres { $params }.
# en d7e447
policy-denied = Refus : { $message }
# en 4cb023
policy-warned = Requête acceptée avec un avertissement : { $message }
# en 0e2118
policy-audited = Consigné dans le journal d’audit : { $message }
# en ef2a8d
policy-error-ignored = Une erreur, que failurePolicy ignore : { $message }
# en 4324b5
finding-webhook = Webhook `{ $name }` : { $outcome }
# en ff6cb1
webhook-allowed = Requête autorisée.
# en 14de88
webhook-patched = Requête autorisée, avec un patch.
# en bf5b4b
webhook-denied = Requête refusée.
# en ea06d8
webhook-converted = Objet converti.
# en 1d0e2c
webhook-not-converted = La conversion a échoué.
# en eb75e4
webhook-call-failed = L’appel a échoué : { $message }
# en 295a02
webhook-no-stand-in = Le playground n’exécute aucun programme : rien ne répond donc pour ce webhook. Écrivez un objet Webhook à sa place, ou ignorez ces webhooks avec : kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true
# en 4b122c
webhook-skipped = Ignoré, car le playground ne peut pas l’exécuter. Un vrai cluster l’appellerait.
# en 37a1b9
webhook-error-ignored = Sa failurePolicy est Ignore, donc la requête continue malgré ceci : { $message }
# en 21a391
mismatch-no-rule = Ne concerne pas cette requête : aucune règle ne cite cette opération sur cette ressource.
# en 879ee6
mismatch-excluded = Ne concerne pas cette requête : excludeResourceRules l’exclut.
# en cbe968
mismatch-namespace = Ne concerne pas cette requête : namespaceSelector ne sélectionne pas son namespace.
# en ec992a
mismatch-object = Ne concerne pas cette requête : objectSelector ne sélectionne ni l’objet ni son état précédent.
# en f326dc
mismatch-condition = Ne concerne pas cette requête : la condition de correspondance { $name } est fausse.
# en b728a3
evidence-sent = Envoi
# en bb18c9
evidence-answered = Réponse
# en 9bf381
evidence-alternative = Variante [{ $index }]
# en b14ef4
evidence-fits = respectée
# en 6ae736
evidence-rule = La règle
