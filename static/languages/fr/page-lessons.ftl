# en 101bff
lesson-region = Leçon
# en 831a72
lesson-step-of = Étape { $step } sur { $count }
# en eb6aef
lesson-step-titled = Étape { $step } : { $title }
# en b9a49a
lesson-steps = Étapes
# en a06c93
lesson-navigation = Navigation dans la leçon
# en 93b236
lesson-back = ← Retour
# en 74ff67
lesson-next = Suivant →
# en e85dc2
lesson-next-lesson = Leçon suivante →
# en 64c729
lesson-to-own-work = Mon travail →
# en fbaced
lesson-finished = ✓ Terminée
# en 552c40
lesson-restart = Recommencer cette étape
# en b00371
lesson-restart-title = Recommencer cette étape, avec le cluster et les fichiers d’origine de la leçon. Vos propres fichiers restent.
# en f3e3c4
lesson-restart-replaced =
    { $others ->
        [0] Le texte de la leçon a été remis dans { $name }, que vous aviez modifié.
       *[other] Le texte de la leçon a été remis dans { $name } et { $others } de plus, que vous aviez modifiés.
    }
# en 32bcbc
lesson-open-file = Ouvrir { $name }
# en b61928
lesson-change-file = Modifier { $name }
# en 1e8084
lesson-act-as = Agir en tant que { $user }
# en 911593
lesson-act-as-administrator = Agir en tant qu’administrateur
# en 8f0eff
lesson-undo = Annuler la dernière modification
# en b29986
lesson-in-terminal = dans le terminal { $terminal }
# en e1698c
lesson-interrupt = Aller au terminal { $terminal } et appuyer sur Ctrl+C
# en 18a14a
lesson-look-at-terminal = Regarder le terminal { $terminal }
# en d62bd0
lesson-task-open = À vous.
# en a21042
lesson-task-done = ✓ Réussi.
# en 33fb74
lesson-task-skipped = Exercice passé.
# en d8e49d
lesson-task-hint = Indice
# en 894583
lesson-task-solve = Voir la solution
# en 70746e
lesson-load-image = Charger cette image depuis { $host }, qui verra votre adresse IP
# en 165d84
lesson-unknown = Aucune leçon ne s’appelle « { $name } ».
# en ec9a38
lesson-not-fetched = La leçon n’a pas pu être chargée. Vérifiez le réseau, puis rechargez la page.
# en d36c20
lesson-untitled-tutorial = Tutoriel
# en d0c232
lesson-hint-failed = Cette commande a échoué.
# en 12c8d9
lesson-hint-not-yet = Pas encore.
# en 303ba0
lesson-missing-object = L’objet { $kind } `{ $name }` n’existe pas.
# en a7bf38
lesson-missing-object-in-namespace = L’objet { $kind } `{ $name }` n’existe pas dans le namespace `{ $namespace }`.
# en 10bed2
lesson-missing-deletion = L’objet { $kind } `{ $name }` est toujours là.
# en 054d57
lesson-missing-value = Dans l’objet { $kind } `{ $name }`, `{ $path }` vaut `{ $found }` au lieu de `{ $wanted }`.
# en 2bf016
lesson-missing-field = Dans l’objet { $kind } `{ $name }`, `{ $path }` est absent et devrait valoir `{ $wanted }`.
# en e84f88
lesson-missing-removal = Dans l’objet { $kind } `{ $name }`, `{ $path }` contient encore `{ $found }`.
# en eac3c7
lesson-missing-any-value = Dans l’objet { $kind } `{ $name }`, `{ $path }` n’est pas défini.
# en 9be211
lesson-missing-apply = L’objet { $kind } `{ $name }` n’a pas été appliqué avec `--server-side --field-manager={ $manager }`.
# en f52d10
lesson-missing-manager = L’objet { $kind } `{ $name }` n’a pas été modifié avec `--field-manager={ $manager }`.
# en 516946
lesson-missing-write = Le serveur n’a reçu aucune modification de ce genre pour `{ $resource }`.
# en 7b35f7
lesson-missing-file = Le fichier `{ $name }` n’existe pas encore. Ouvrez-le d’abord, avec le bouton ci-dessus.
# en d5c449
lesson-missing-file-change = `{ $name }` n’a pas encore la modification de cette étape. Faites-la d’abord, avec le bouton ci-dessus.
# en 724a1f
lesson-missing-precondition = Le cluster n’est plus dans l’état qu’exige cette étape. ↻ remet le cluster et les fichiers de la leçon tels qu’ils étaient au début de l’étape.
# en 4d42fa
lesson-missing-earlier-action = Cette action dépend d’une autre, plus haut, qui reste à faire.
# en ba1be1
lesson-missing-failure = Cette étape montre un échec, or la commande a réussi. ↻ remet le cluster et les fichiers de la leçon tels qu’ils étaient au début de l’étape.
# en 4597e7
lesson-missing-same-failure = Cette étape montre bien un échec, mais pas celui-ci. Comparez la commande et son fichier à ceux de l’étape, ou rétablissez-les avec ↻.
# en aedfcd
lesson-missing-output = Le terminal ne montre pas encore ce qu’affiche cette commande.
# en 5fcb5d
lesson-missing-watch = Aucune commande ne surveille `{ $resource }`.
# en 4b3eea
lesson-missing-time =
    { $seconds ->
        [one] L’horloge du cluster doit encore avancer de { $seconds } seconde.
       *[other] L’horloge du cluster doit encore avancer de { $seconds } secondes.
    }
# en b55ecc
lesson-missing-check-output = La vérification ci-dessous devrait afficher la première sortie, mais affiche la seconde.
# en 5de89b
lessons-menu = Leçons
# en 2406e1
lessons-menu-open = Leçon : { $title }
# en 9c3446
lessons-finished = ✓ terminée
# en d05c24
lessons-at-step = à l’étape { $step }
# en 3d17aa
lessons-yours = écrite par vous
# en 3ea9c8
lessons-leave = Revenir à mon travail
# en 0d6c1b
draft-new = Nouvelle leçon
# en 24aa7f
draft-from-work = Nouvelle leçon d’après mes commandes
# en e748c7
draft-commands-missing = Certains objets proviennent de commandes qui ne sont pas enregistrées ici. La leçon ne contient que les commandes enregistrées et les fichiers appliqués : vérifiez sa sortie.
# en 3f077a
draft-from-lesson = Modifier une copie de cette leçon
# en fb7ff4
draft-from-file = L’ouvrir dans l’éditeur de leçon
# en 5777f9
draft-region = Éditeur de leçon
# en 7e4ce2
draft-text = Texte de la leçon
# en 726e31
draft-resize = Redimensionner le texte de la leçon
# en d79555
draft-preview = Aperçu
# en 591d03
draft-opens-file = Au début de l’étape, { $name } s’ouvre dans un éditeur.
# en b555fe
draft-add = Ajouter
# en 270454
draft-add-step = Une étape
# en 9ae1b2
draft-add-file = Un fichier et la commande qui l’applique
# en ffd0b2
draft-add-task = Un exercice, avec indice et vérification
# en e544a1
draft-help = Le format
# en 611eab
draft-fill = Remplir les sorties
# en 1e3e38
draft-fill-title = Écrit sous chaque commande ce qu’elle affiche
# en dd6dca
draft-try = Essayer
# en 0e69ea
draft-trying = Vue du lecteur
# en b26732
draft-edit = Modifier
# en 8380e5
draft-checking = Vérification…
# en 30b47b
draft-no-mistakes = ✓ Conforme au texte
# en 6f517e
draft-mistakes =
    { $count ->
        [one] { $count } erreur
       *[other] { $count } erreurs
    }
# en 3eaac6
draft-doubts =
    { $count ->
        [one] { $count } avertissement
       *[other] { $count } avertissements
    }
# en 8c579b
draft-not-saved = Cette leçon n’est pas enregistrée dans ce navigateur. Pour transmettre une leçon, utilisez Partager.
# en d6e6dd
draft-no-output = La sortie de cette commande n’est pas encore remplie.
# en 2aa9b1
draft-other-output = Cette commande affiche autre chose :
# en 8f95d0
draft-prints-nothing = Cette commande n’affiche rien.
# en b8787a
draft-fails = Cette commande échoue. Si c’est ce que vous voulez montrer, remplissez les sorties.
# en 1b1f8a
draft-check-proves-nothing = Cette vérification affiche la même chose avant et après la solution : elle ne peut pas dire si l’exercice est réussi.
# en 38ce8f
draft-fetches = Cette commande télécharge une URL : rien n’est vérifié à partir d’ici. Fournissez son contenu dans un fichier : `-- { $url } --`.
# en caa21f
draft-stray = Cette ligne fait encore partie du fichier { $file }. Terminez-le par une ligne `-- terminal --`.
# en 1b2e7d
draft-no-steps = Il n’y a pas encore d’étape. Une étape commence par un titre, par exemple `# ## Titre`.
# en e672b0
draft-not-played = La leçon n’a pas pu être exécutée jusqu’au bout : ses sorties ne sont pas vérifiées.
# en 77214b
draft-sample-title = Ma leçon
# en f9f148
draft-sample-introduction = Dites ici ce que le lecteur va apprendre. Les lignes qui commencent par `#` sont du **Markdown**.
# en de0d48
draft-sample-step = Une autre étape
# en a9b807
draft-sample-numbered-step = Étape { $number }
# en a83d03
draft-sample-prose = Dites ici ce que montre cette étape.
# en bc91b1
draft-sample-goal = Créez un namespace nommé `{ $name }`.
# en 768d84
draft-sample-hint = `kubectl create namespace` en crée un.
