side-bar = Side bar
side-bar-hint = Files and fields ({ $key } P)
side-bar-project = Project
side-bar-apply-all = Apply all
side-bar-apply-all-hint = Apply the CRDs, then the namespaces, then all other objects
side-bar-nothing-to-apply = No file holds a Kubernetes object.
side-bar-all-applied =
    { $count ->
        [one] The file was applied.
       *[other] All { $count } files were applied.
    }
side-bar-partly-applied =
    { $others ->
        [0] Files applied: { $applied } of { $count }. Not applied: { $name }.
       *[other] Files applied: { $applied } of { $count }. Not applied: { $name } and { $others } more.
    }
side-bar-show-unapplied = Show the file
side-bar-defined-twice =
    { $others ->
        [0] { $first } and { $second } both define { $object }, so the one applied last wins.
        [one] { $first } and { $second } both define { $object }, so the one applied last wins. One more object is defined twice.
       *[other] { $first } and { $second } both define { $object }, so the one applied last wins. { $others } more objects are defined twice.
    }
side-bar-apply-failed = Every file was applied, but a command failed. The terminal has the error.
side-bar-validating = Validating the files…
side-bar-failing =
    { $count ->
        [one] { $count } file has problems
       *[other] { $count } files have problems
    }
side-bar-only-failing = List only these
side-bar-rename = Rename
side-bar-path = Path
side-bar-fields = Fields of { $title }
side-bar-find = Find a file or field
side-bar-matches = Matches
side-bar-no-match = No file or field has this name.
file-name-invalid = A file needs a name such as crd.yaml or rbac/role.yaml.
file-name-taken = The name { $name } is taken.
file-deleted = { $path } was deleted.
file-bring-back = Bring it back
file-renamed-elsewhere = Another browser tab renamed { $old } to { $new }.
file-removed-elsewhere = Another browser tab removed { $name }, which was in view here.
file-edit-kept = What you typed for kubectl edit was kept as { $name }. Apply all skips that file.
file-edit-ended = kubectl edit was ended before what you typed there was saved.
file-replaced-by-step = This step replaced { $name }, which you had changed.
file-keep-mine = Keep mine too
open-button = Open…
open-title = Open a CRD, objects or a scenario
open-field = YAML or a URL
open-field-hint = Paste YAML, JSON or a URL
open-choose-files = Choose files…
open-choose-folder = Choose a folder…
open-submit = Open
open-drop-hint = You can also drop files and folders anywhere on the page. Nothing is uploaded.
open-drop-here = Drop files, folders or a scenario to open them
open-looking = Looking for files…
open-reading = Reading files: { $done } of { $count }
open-over-limit =
    { $others ->
        [0] { $name } was left out: at most 2,000 files and 64 MiB come in at a time.
       *[other] { $name } and { $others } more were left out: at most 2,000 files and 64 MiB come in at a time.
    }
open-not-text =
    { $others ->
        [0] { $name } was left out: it is not text in UTF-8 or UTF-16.
       *[other] { $name } and { $others } more were left out: they are not text in UTF-8 or UTF-16.
    }
open-no-text-file = There is no text file in that.
open-own-address = That is the playground's own address, which holds no files. Share makes a link that holds them.
open-web-page = { $url } is a web page, not a file. Use the address of the raw file.
replace-title = Replace the files that are here?
replace-differing = These have another text now:
replace-obsolete = These are no longer in the folder, and would be deleted:
replace-hint = What is replaced stays in the History.
replace-keep-both = Keep both
replace-submit = Replace
visit-own = Your own work
visit-kept-apart = { $name } · kept apart
visit-go-home = Back to my own work
visit-take-home = Add these files to my own work
fetch-status = { $url } could not be fetched: server reported { $status }.
fetch-too-large = { $url } could not be fetched: it is larger than { $size } MiB.
fetch-not-text = { $url } could not be fetched: it is not text.
fetch-unreachable = { $url } could not be fetched. { $explanation }
fetch-cors = Either the host cannot be reached, or it doesn't let other sites read the file: a page needs the header Access-Control-Allow-Origin (CORS), which kubectl doesn't. Download the file, and drop it on the playground.
fetch-cors-github = Either the host cannot be reached, or it doesn't let other sites read the file: a page needs the header Access-Control-Allow-Origin (CORS), which kubectl doesn't. GitHub sends it for { $url }
