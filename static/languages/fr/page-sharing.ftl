# en 4711f4
share-button = Partager
# en de1671
share-title = Partager
# en e2b783
share-choice = Contenu à partager
# en b6777a
share-lesson = La leçon, depuis le début
# en 032fe8
share-used-only = Les commandes et les fichiers qu’elles ont utilisés
# en 6ddc47
share-at-hand = Les commandes, leurs fichiers, les cas et vos fichiers affichés
# en f3279d
share-everything = Les commandes et tous les fichiers
# en 106262
share-files-only = Les fichiers seuls, dans leur état actuel
# en 5b02f9
share-checking = Vérification que les autres verront la même chose que vous…
# en b92a1a
share-inventory = Contenu partagé
# en 65b4c3
share-inventory-summary = Contenu partagé (fichiers : { $files }, commandes : { $commands })
# en b654e3
share-inventory-lesson = Le texte, les étapes et les exercices de la leçon, avec leurs solutions
# en 70d532
share-inventory-commands = Chaque commande, avec sa sortie et ce que vous avez enregistré dans son éditeur
# en a6134a
share-inventory-objects = Tous les objets stockés dans le cluster : { $count }
# en 7c443f
share-versions =
    { $count ->
        [one] en { $count } version
       *[other] en { $count } versions
    }
# en 948ab9
share-left-out =
    { $count ->
        [one] Le contenu actuel de ce fichier n’est pas partagé, car aucune des commandes partagées ne le lit :
       *[other] Le contenu actuel de ces { $count } fichiers n’est pas partagé, car aucune des commandes partagées ne le lit :
    }
# en 95ba66
share-without-scratchpad = Ce que vous avez saisi dans l’onglet CEL n’est pas partagé. « Ajouter comme règle » place une expression dans la CRD.
# en fc5e9a
share-unfinished-lesson = L’éditeur de leçon signale encore des erreurs ou des avertissements : les actions des lecteurs risquent de ne pas être cochées. Corrigez-les et remplissez les sorties.
# en d9f3cc
share-state-caution = Rejouer vos commandes ne donne pas le même résultat, ce qui peut arriver après un rechargement, un travail dans deux onglets ou une très longue session. Les autres recevront donc vos fichiers et tous les objets de votre cluster dans leur état actuel, ainsi que le terminal sous forme de texte. Ils en seront avertis.
# en ff74c7
share-no-secret = Tout destinataire peut en lire l’intégralité. Aucun Secret n’a été trouvé ; vérifiez qu’il n’y a pas d’autre texte confidentiel.
# en 712a2b
share-secret = Ce contenu comporte un Secret, que tout destinataire pourra lire.
# en 2a3b86
share-secret-in-cluster = Les objets du cluster
# en 8781ed
share-link = Lien
# en 067175
share-link-private = Aucun serveur ne voit le lien : tout son contenu tient dans le lien lui-même.
# en 170812
share-link-long = Le lien compte { $length } caractères, et certaines messageries le tronquent. Un fichier de scénario est plus sûr.
# en 7d7528
share-too-much = C’est trop pour un lien. Partagez moins de choses, ou exportez un scénario.
# en 7ea7b5
share-download-dropped = { $url } est trop volumineux pour le lien. Les autres seront invités à le télécharger, et obtiendront peut-être un autre contenu.
# en 936bd4
share-copy = Copier
# en 05d398
share-copied = Copié
# en 34bf48
share-export = Exporter le scénario
# en 27b587
share-export-title = Fichiers, commandes et sorties : à rouvrir ici ou à exécuter comme test
# en e910e3
share-markdown = Copier en Markdown
# en bcff01
share-markdown-title = Fichiers, commandes et sorties, pour un rapport de bug
# en 5be9c5
share-markdown-copied = Le Markdown est dans le presse-papiers.
# en a91b03
share-clipboard-refused = Le navigateur a refusé l’accès au presse-papiers.
# en e285ab
share-yaml = Télécharger le YAML
# en a27d10
share-yaml-title = Tous les fichiers en un seul
# en 9b4486
share-state-note = Rejouer les commandes de l’auteur ne donne pas le même résultat. Voici donc ses fichiers et son cluster tels qu’ils étaient, ainsi que le terminal sous forme de texte.
# en af5d7d
share-carried-note = Ceci commence par une copie du cluster de l’auteur. Les commandes qui l’ont produit n’ont pas été conservées.
# en 08dae5
share-download-note = { $url } était trop volumineux pour le lien. Il a pu changer depuis.
# en f88e9c
embed-button = Intégrer
# en 9e1754
embed-title = Intégrer à votre documentation
# en b6f3f0
embed-panes = Panneaux
# en eee103
embed-pane-editor = Éditeur
# en ad2f0a
embed-pane-steps = Commandes à cliquer
# en 75e1e7
embed-pane-flow = Parcours de la requête
# en 40274f
embed-pane-terminal = Terminal
# en 3e098d
embed-pane-inspector = Inspecteur
# en eb6970
embed-options = Options
# en 50a06d
embed-read-only = Fichiers en lecture seule
# en e92564
embed-run = Exécuter les commandes au chargement
# en ba75cc
embed-frame = Simple iframe
# en da8962
embed-frame-title = Exemple interactif : CRD Playground
# en a8e694
embed-snippet = Extrait de code
# en 9a3212
embed-continues = Fait suite à
# en e3d2a8
embed-continues-nothing = Aucun autre exemple
# en 1d5dad
embed-continues-after = Un exemple qui finit par la commande { $count } : { $line }
# en 7ff5bd
embed-element-remark = Sans JavaScript, les lecteurs voient les blocs de code. Une seule balise script suffit pour toute la page.
# en a9bac6
embed-continuing-remark = Placez-le après l’exemple que vous avez créé quand cette commande était la dernière.
# en 484d2c
embed-frame-remark = Une simple iframe garde la hauteur que vous lui donnez et suit le thème du système.
# en 876bd8
embed-frame-too-much = C’est trop pour l’adresse d’une iframe. Partagez moins de choses, ou utilisez l’élément.
# en eb94f4
embed-footer = CRD Playground · Kubernetes { $release }, dans cette page
# en 499653
embed-start-over = Recommencer
# en 2067a4
embed-open = Ouvrir dans le Playground
# en 6ce301
embed-too-large = Cet exemple est trop volumineux pour tenir dans un lien.
# en fa3b24
embed-goes-on = Suite de l’exemple
# en c694d3
fetch-question = Cet exemple veut télécharger { $url }. Cet hôte verra votre adresse IP.
# en 653c91
fetch-allow = Télécharger
# en 6f66df
fetch-refuse = Ne pas télécharger
# en f9d22c
visit-own-work = Votre travail
# en a78e7c
visit-shared-link = Lien partagé
# en 372b3a
visit-as-left = Tout est comme vous l’aviez laissé, avec vos modifications.
# en 0ca3d5
visit-start-again = Recommencer
# en c08f8e
visit-not-http = { $url } n’est pas une URL http ou https.
# en 7fb5ef
visit-not-fetched = { $url } n’a pas été téléchargé.
# en 85be3f
visit-not-saved = { $name } n’est pas enregistré dans ce navigateur. Rouvrez le fichier.
# en c216a6
visit-no-manifest = { $url } ne contient aucun manifeste Kubernetes : aucun apiVersion n’y figure.
# en 674232
visit-no-field = L’adresse demande le champ { $field }, qu’aucune CRD présente ne possède.
# en 6e0218
link-damaged = Ce lien est incomplet ou endommagé. Les messageries tronquent souvent les liens longs : redemandez-le, ou demandez un fichier de scénario.
# en 40c5d0
link-newer = Ce lien vient d’un Playground plus récent : il est au format { $version }, et celui-ci lit jusqu’au format { $newest }. Rechargez la page pour obtenir la dernière version.
# en 33866d
link-too-large = Ce lien est trop volumineux : il contient plus de { $mebibytes } Mio de texte.
# en 36238d
scenario-too-many-items = Le scénario compte plus de { $most } fichiers et commandes, ce qui est trop pour la page.
# en 5cff89
scenario-too-much-prose = Le scénario contient plus de { $kibibytes } Kio de commentaires, ce qui est trop pour la page.
# en edea45
scenario-unreadable = Le scénario est illisible à la ligne { $line }. { $mistake }
# en cb96fe
scenario-no-version = `#! scenario` doit être suivi de la version du format.
# en 5d59ba
scenario-newer = Ce scénario est au format { $version } ; ce Playground lit jusqu’au format { $newest }.
# en c7030d
scenario-unknown-option = L’option `{ $word }` n’existe pas.
# en 3eb53b
scenario-unknown-release = `kubernetes=` attend une version de { $oldest } à { $newest }, ou `latest`.
# en 738fd8
scenario-not-a-number = `{ $word }` attend un nombre entier.
# en c61a95
scenario-unknown-mark = L’en-tête d’un terminal accepte un numéro à partir de 1 et `hidden`, mais pas `{ $mark }`.
# en 5dac59
scenario-unknown-directive = La directive `{ $directive }` est inconnue ou mal placée.
# en c998e8
scenario-unknown-line = Une ligne commence par `#` pour du texte ou par `$` pour une commande, suivi d’une espace. Un fichier commence par `-- NAME --`.
# en 70adae
scenario-bare-heading = Un titre est aussi du texte : il suit un `#` et une espace, comme dans `# ## Titre`.
# en cd0912
scenario-loose-output = Une sortie se place juste sous sa commande, sans ligne entre les deux.
# en 7f8ebc
scenario-terminal-busy = Le terminal { $terminal } exécute encore une commande. Arrêtez-la avec `^C`, ou prenez un autre terminal.
# en 64785b
scenario-no-solution = L’énoncé d’un exercice doit être suivi de `#! solution`.
# en fe378b
scenario-no-check = Cet exercice n’a pas de `#! check`.
# en 183d9e
scenario-check-without-command = `#! check` doit être suivi d’une commande.
# en 99827e
scenario-wait-without-time = Une attente est un nombre entier de millisecondes, par exemple `1500ms`.
# en b0d606
scenario-close-without-terminal = `#! close` attend un numéro de terminal.
# en ea3777
scenario-no-file-name = `#! { $directive }` doit être suivi d’une ligne `> NAME`.
# en 07b01f
scenario-unreachable-without-reason = `#! unreachable` doit être suivi des lignes `> URL` et `> REASON`.
