history = History
history-hint = Earlier states of your files and the cluster
history-unavailable = Your work is not being saved, so there is no history.
history-empty = There is no earlier state yet. One is kept before anything is changed, deleted or reset.
history-states = Earlier states
history-loses-nothing = Restoring loses nothing: the present state is kept too.
history-other-work = Other saved work
history-forget = Forget
history-forget-all = Forget all
history-forget-confirm = Delete for good?
history-not-deleted = The browser's storage did not delete it.
history-was-reset = The playground was reset.
state-gone = This state is no longer in the browser's storage.
state-restore = Restore this state
state-restored = The earlier state is back. The one that it replaced is in the History.
state-cluster-empty = The cluster was empty.
state-cluster-same = The cluster was as it is now.
state-cluster-changed = The cluster had the same objects, some of them in another state.
state-cluster-other-objects = Objects that have gone since: { $gone }. Objects that came later: { $added }.
state-differing-files = Files that differ from now
state-further-files = Further files that differ from now: { $count }.
state-later-files = Files that came later: { $count }.
state-files-same = The files were as they are now.
state-bring-back = Bring back
state-bring-back-file = Bring back { $file }
state-before-reset = Before a reset
state-before-restart = Before starting again
state-before-restore = Before an earlier state was restored
state-before-undo = Before Undo
state-before-delete = Before { $path } was deleted
state-before-replace =
    { $others ->
        [0] Before { $name } was replaced
       *[other] Before { $name } and { $others } more were replaced
    }
state-before-overwrite = Before { $name } was overwritten
state-before-typing = Before typing in { $name }
state-with-edit = With what was typed for kubectl edit, as { $name }
state-before-command = Before $ { $line }
state-before-other-tab = Before two tabs changed the same thing
state-before-cluster-lost = Before the engine lost the cluster
state-before-migration = Before the work of an older release was taken over
state-unknown = An earlier state
saving-full = The browser's storage for this site is full, so your latest changes are not being saved. What was saved before is safe. To make room, forget earlier states in the History, or free disk space.
saving-unavailable = The browser forbids this site's storage, or has cleared it, so your work is not being saved. Download or share what you want to keep.
saving-unreadable = Your saved work cannot be read. It is left as it is, and nothing is being saved.
saving-newer = A newer playground saved your work. Reload to get it; until then nothing is saved.
saving-damaged = Your saved work cannot be read. It is still in the browser's local storage.
