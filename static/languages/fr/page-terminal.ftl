# en d849ff
terminals = Terminaux
# en 5d07bc
terminal-numbered = Terminal { $number }
# en d9920e
terminal-new = Nouveau terminal
# en 36cc81
terminal-stop = Arrêter
# en 2e9cb2
terminal-watching = en écoute
# en 683b3c
terminal-waiting = en attente
# en d62c85
terminal-output = Sortie
# en 4e13c3
terminal-command = Commande
# en e16838
terminal-first-hint = kubectl get crd, ou help
# en 1f668d
terminal-blocked-hint = Ctrl+C arrête la commande
# en 3263ef
terminal-queued = S’exécutera quand ce terminal sera libre (+ en ouvre un autre) : { $line }
# en 2e1790
terminal-file-gone = Le fichier { $file } n’existe plus.
# en 88f051
terminal-set-up-failed = Une commande de préparation masquée a échoué : { $line }
# en 46b251
terminal-command-abandoned = Cette commande a arrêté le moteur ; elle a été annulée.
# en 7aaaaa
terminal-undone = Annulé : le cluster est revenu à son état d’avant la dernière commande qui l’a modifié.
# en e366fe
terminal-changed-elsewhere = Un autre onglet a modifié le cluster.
