# en d2c9bd
history = Historique
# en 8990d4
history-hint = États antérieurs de vos fichiers et du cluster
# en 6d48a7
history-unavailable = Votre travail n’est pas enregistré : il n’y a donc pas d’historique.
# en 209cc8
history-empty = Il n’y a pas encore d’état antérieur. Un état est conservé avant toute modification, suppression ou réinitialisation.
# en e56482
history-states = États antérieurs
# en 5ae8b8
history-introduction = Ouvrez un état pour voir en quoi il diffère de l’état actuel, et pour y revenir.
# en 1f9d5c
history-loses-nothing = Restaurer ne fait rien perdre : l’état actuel est conservé aussi.
# en fdd525
history-other-work = Autres travaux enregistrés
# en b7aa7f
history-forget = Oublier
# en 09e699
history-forget-all = Tout oublier
# en 3607ba
history-forget-confirm = Supprimer définitivement ?
# en a41f41
history-not-deleted = Le stockage du navigateur ne l’a pas supprimé.
# en 2053fe
history-cluster-was-reset = Le playground a été réinitialisé : le cluster a été vidé et vos fichiers ont été conservés.
# en bc1b46
history-all-was-reset = Le playground a été réinitialisé : le cluster a été vidé et l’exemple a remplacé vos fichiers.
# en c1cc4e
history-undo-reset = Revenir en arrière
# en 5dc2aa
state-gone = Cet état n’est plus dans le stockage du navigateur.
# en 27968f
state-restore = Restaurer cet état
# en 0cc3bf
state-restore-hint = Remplace tous les fichiers et le cluster.
# en 7b7846
state-restored = Les fichiers et le cluster sont revenus à leur état antérieur ({ $time }). Ce qu’ils ont remplacé est dans l’historique.
# en 007c53
state-cluster-empty = Le cluster était vide.
# en 650640
state-cluster-same = Le cluster était comme maintenant.
# en cd678d
state-cluster-changed = Le cluster avait les mêmes objets, certains dans un autre état.
# en 3b0541
state-objects-gone = Objets disparus depuis, y compris ceux que le cluster a créés lui-même : { $count }.
# en 92b4d9
state-objects-later = Objets apparus ensuite, y compris ceux que le cluster a créés lui-même : { $count }.
# en 95f887
state-differing-files = Fichiers différents de l’état actuel
# en 1b0528
state-further-files = Autres fichiers différents : { $count }.
# en 8b9df2
state-later-files = Fichiers apparus ensuite : { $count }.
# en aac341
state-files-same = Les fichiers étaient comme maintenant.
# en cdb2cf
state-bring-back = Récupérer
# en ee33dd
state-bring-back-file = Récupérer { $file }
# en 8020a4
state-before-reset = Avant une réinitialisation
# en 6ef112
state-before-restart = Avant de recommencer
# en c608a4
state-before-restore = Avant la restauration d’un état antérieur
# en 24d1cc
state-before-undo = Avant une annulation
# en ae3686
state-before-delete = Avant la suppression de { $path }
# en 91437c
state-before-replace =
    { $others ->
        [0] Avant le remplacement de { $name }
        [one] Avant le remplacement de { $name } et d’un autre fichier
       *[other] Avant le remplacement de { $name } et de { $others } autres fichiers
    }
# en 284bb0
state-before-overwrite = Avant l’écrasement de { $name }
# en ab22ee
state-before-typing = Avant la saisie dans { $name }
# en 9ac1f8
state-with-edit = Avec la saisie faite pour kubectl edit, sous le nom { $name }
# en 2e4809
state-before-command = Avant $ { $line }
# en 7285e6
state-before-other-tab = Avant que deux onglets ne modifient la même chose
# en 4b1cda
state-before-cluster-lost = Avant que le moteur ne perde le cluster
# en 5a27a3
state-before-migration = Avant la reprise du travail d’une version antérieure
# en 426bc9
state-unknown = Un état antérieur
# en 5a9c49
saving-full = Le stockage du navigateur pour ce site est plein : vos dernières modifications ne sont pas enregistrées. Ce qui l’a déjà été est en sécurité. Pour faire de la place, oubliez des états dans l’historique ou libérez de l’espace disque.
# en 82055d
saving-unavailable = Le navigateur interdit le stockage de ce site, ou l’a effacé : votre travail n’est pas enregistré. Téléchargez ou partagez ce que vous voulez garder.
# en 45e6d6
saving-unreadable = Votre travail enregistré est illisible. Il est laissé tel quel, et plus rien n’est enregistré.
# en 6d4260
saving-newer = Votre travail a été enregistré par une version plus récente du playground. Rechargez pour le retrouver ; d’ici là, rien n’est enregistré.
# en 27cbf1
saving-damaged = Votre travail enregistré est illisible. Il se trouve toujours dans le stockage local du navigateur.
