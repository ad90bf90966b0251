# en 124589
editor-left = Éditeur de gauche
# en febb8f
editor-right = Éditeur de droite
# en 42889a
editor-contents = Contenu de { $file }
# en 3502fe
editor-files = Fichiers
# en b2949a
editor-new-file = Nouveau fichier
# en fa1b41
editor-empty = Aucun fichier n’est ouvert. Ajoutez-en un avec +, ou écrivez-en un depuis le terminal.
# en 71c0d6
editor-apply = Appliquer
# en 90c77d
apply-crd-first = Le cluster ne connaît pas encore { $kind }. Appliquez d’abord sa CRD, qui se trouve dans { $file }.
# en 6aaaae
apply-crd-now = Appliquer la CRD
# en 16bc61
editor-save = Enregistrer
# en 594cc2
editor-next-problem = Aller au suivant (F8)
# en eabfbd
tab-editing = en édition
# en be4a12
file-problems =
    { $count ->
        [one] { $count } problème
       *[other] { $count } problèmes
    }
# en 0f10bc
file-warnings =
    { $count ->
        [one] { $count } avertissement
       *[other] { $count } avertissements
    }
# en 2181fb
file-applied = appliqué
# en bbb5c5
file-actions = Actions sur le fichier
# en 01666e
file-new-minimal-object = Nouvel objet { $kind }, champs obligatoires
# en 9d23ea
file-new-full-object = Nouvel objet { $kind }, tous les champs
# en 69852a
file-no-object = Aucun objet ne peut être créé à partir de cette CRD tant que ses problèmes ne sont pas corrigés.
# en 129ec5
file-copy-marker = Copier comme marqueur kubebuilder
# en 871de7
file-find = Rechercher et remplacer
# en 3f7164
file-go-to-line = Aller à la ligne…
# en 5fec46
file-rename = Renommer…
# en 3353d0
file-download = Télécharger
# en 87e11a
file-move = Déplacer vers l’autre éditeur
# en b25804
file-close-others = Fermer les autres onglets
# en 18f167
file-rename-title = Renommer le fichier
# en 32659e
file-name = Nom du fichier
# en d13815
card-learn-more = En savoir plus
# en 48664b
card-server-says = Message de Kubernetes
# en 45ed28
code-unfold = Déplier
# en cf51d7
code-unfold-all = Tout déplier
# en b7a1cc
code-fold-descriptions = Replier les descriptions
# en 5bfd7e
code-expression = Expression
# en 7eb635
code-find = Rechercher
# en 39b841
code-replacement = Remplacer par
# en 5584a8
code-next = Suivant
# en ca823b
code-previous = Précédent
# en 57f838
code-all = Tous
# en cf661b
code-match-case = Casse
# en c1e263
code-regexp = Regex
# en c734e1
code-by-word = Mot entier
# en 870c1d
code-replace = Remplacer
# en f23eac
code-replace-all = Tout remplacer
# en e0bee2
code-go-to-line = Aller à la ligne
# en c6c506
code-go = Aller
# en 58ca2e
code-current-match = occurrence actuelle
# en 7f5f74
code-on-line = à la ligne
# en a65590
code-replaced-one = occurrence remplacée à la ligne { $line }
# en 4997a4
code-replaced-all = occurrences remplacées : { $count }
# en 66bcf8
code-completions = Suggestions
# en b5ddf6
code-control-character = Caractère de contrôle
# en 43264e
code-empty = Collez du YAML, ou tapez kind: puis Ctrl+Espace.
# en cc9f01
code-selection-deleted = Sélection supprimée
# en 89e72c
code-folded-lines = Lignes repliées
# en e3f676
code-unfolded-lines = Lignes dépliées
# en c90113
code-lines-to = à
