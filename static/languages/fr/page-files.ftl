# en 94f61c
side-bar = Barre latérale
# en 5f8cfb
side-bar-hint = Fichiers et champs ({ $key } P)
# en 4f38a9
side-bar-project = Projet
# en 419e4f
side-bar-apply-all = Tout appliquer
# en b70a93
side-bar-apply-all-hint = Appliquer les CRD, puis les namespaces, puis tous les autres objets
# en b3ac9c
side-bar-nothing-to-apply = Aucun fichier ne contient d’objet Kubernetes.
# en ed65c0
side-bar-all-applied =
    { $count ->
        [one] Le fichier a été appliqué.
       *[other] Les { $count } fichiers ont tous été appliqués.
    }
# en 5919f8
side-bar-partly-applied =
    { $others ->
        [0] Fichiers appliqués : { $applied } sur { $count }. Non appliqué : { $name }.
        [one] Fichiers appliqués : { $applied } sur { $count }. Non appliqués : { $name } et un autre.
       *[other] Fichiers appliqués : { $applied } sur { $count }. Non appliqués : { $name } et { $others } autres.
    }
# en 6e95fb
side-bar-show-unapplied = Voir le fichier
# en 713c4d
side-bar-defined-twice =
    { $others ->
        [0] { $first } et { $second } définissent tous deux { $object } : le dernier appliqué l’emporte.
        [one] { $first } et { $second } définissent tous deux { $object } : le dernier appliqué l’emporte. Un autre objet est défini deux fois.
       *[other] { $first } et { $second } définissent tous deux { $object } : le dernier appliqué l’emporte. { $others } autres objets sont définis deux fois.
    }
# en 24ef31
side-bar-apply-failed = Tous les fichiers ont été appliqués, mais une commande a échoué. L’erreur est dans le terminal.
# en caff30
side-bar-validating = Validation des fichiers…
# en 6c6a2c
side-bar-failing =
    { $count ->
        [one] { $count } fichier a des problèmes
       *[other] { $count } fichiers ont des problèmes
    }
# en 7a5748
side-bar-only-failing = N’afficher que ceux-ci
# en 8fe024
side-bar-rename = Renommer
# en 09285e
side-bar-path = Chemin
# en e782c5
side-bar-fields = Champs de { $title }
# en b4fb2f
side-bar-find = Fichier ou champ…
# en 61b6a2
side-bar-matches = Résultats
# en 8326a5
side-bar-no-match = Aucun fichier ni champ ne porte ce nom.
# en a32304
file-name-invalid = Un fichier doit avoir un nom comme crd.yaml ou rbac/role.yaml.
# en 1d1cba
file-name-taken = Le nom { $name } est déjà pris.
# en bc905a
file-deleted = { $path } a été supprimé.
# en 6160d4
file-bring-back = Rétablir
# en ff3ac4
file-renamed-elsewhere = Un autre onglet du navigateur a renommé { $old } en { $new }.
# en 214d69
file-removed-elsewhere = Un autre onglet du navigateur a supprimé { $name }, qui était affiché ici.
# en 7cb692
file-edit-kept = Ce que vous avez saisi pour kubectl edit a été conservé dans { $name }. « Tout appliquer » ignore ce fichier.
# en e8f44d
file-edit-ended = kubectl edit a été interrompu avant l’enregistrement de ce que vous y aviez saisi.
# en 0d757c
file-replaced-by-step = Cette étape a remplacé { $name }, que vous aviez modifié.
# en 8ed4de
file-keep-mine = Garder aussi ma version
# en f6f68a
open-button = Ouvrir…
# en 848bfd
open-title = Ouvrir une CRD, des objets ou un scénario
# en 4169e9
open-field = YAML ou URL
# en 079e43
open-field-hint = Collez du YAML, du JSON ou une URL
# en 16425b
open-choose-files = Choisir des fichiers…
# en ef529f
open-choose-folder = Choisir un dossier…
# en e178e1
open-submit = Ouvrir
# en 3a6cc3
open-drop-hint = Vous pouvez aussi déposer des fichiers et des dossiers n’importe où sur la page. Rien n’est envoyé.
# en 387cf3
open-drop-here = Déposez des fichiers, des dossiers ou un scénario pour les ouvrir
# en 52ae89
open-looking = Recherche des fichiers…
# en 44251c
open-reading = Lecture des fichiers : { $done } sur { $count }
# en b5893d
open-over-limit =
    { $others ->
        [0] { $name } a été ignoré : la limite est de 2 000 fichiers et 64 Mio à la fois.
        [one] { $name } et { $others } autre fichier ont été ignorés : la limite est de 2 000 fichiers et 64 Mio à la fois.
       *[other] { $name } et { $others } autres fichiers ont été ignorés : la limite est de 2 000 fichiers et 64 Mio à la fois.
    }
# en 20b348
open-not-text =
    { $others ->
        [0] { $name } a été ignoré : il n’est pas du texte en UTF-8 ou UTF-16.
        [one] { $name } et { $others } autre fichier ont été ignorés : ils ne sont pas du texte en UTF-8 ou UTF-16.
       *[other] { $name } et { $others } autres fichiers ont été ignorés : ils ne sont pas du texte en UTF-8 ou UTF-16.
    }
# en bad352
open-no-text-file = Aucun fichier texte n’a été trouvé.
# en f3a2a0
open-own-address = C’est l’adresse du playground lui-même, qui ne contient aucun fichier. Partager crée un lien qui les contient.
# en b9aede
open-web-page = { $url } est une page web, pas un fichier. Utilisez l’adresse du fichier brut.
# en fcdf34
replace-title = Remplacer les fichiers existants ?
# en 329dda
replace-differing = Le contenu de ces fichiers a changé :
# en 72038b
replace-obsolete = Ces fichiers ne sont plus dans le dossier et seraient supprimés :
# en 723aa7
replace-hint = Ce qui est remplacé reste dans l’historique.
# en 58393b
replace-keep-both = Garder les deux
# en bf017e
replace-submit = Remplacer
# en 47e001
visit-own = Votre travail
# en 4cda61
visit-kept-apart = { $name } · gardé à part
# en 7ff12b
visit-go-home = Revenir à mon travail
# en 5b0aa4
visit-take-home = Ajouter ces fichiers à mon travail
# en 4842ef
fetch-status = Impossible de télécharger { $url } : le serveur a répondu { $status }.
# en 7b1622
fetch-too-large = Impossible de télécharger { $url } : le fichier dépasse { $size } Mio.
# en 79d6c4
fetch-not-text = Impossible de télécharger { $url } : ce n’est pas du texte.
# en 29fcfe
fetch-unreachable = Impossible de télécharger { $url }. { $explanation }
# en 416f99
fetch-cors = Soit l’hôte est injoignable, soit il interdit aux autres sites de lire le fichier : contrairement à kubectl, une page a besoin de l’en-tête Access-Control-Allow-Origin (CORS). Téléchargez le fichier et déposez-le sur le playground.
# en 04aa4b
fetch-cors-github = Soit l’hôte est injoignable, soit il interdit aux autres sites de lire le fichier : contrairement à kubectl, une page a besoin de l’en-tête Access-Control-Allow-Origin (CORS). GitHub l’envoie pour { $url }
