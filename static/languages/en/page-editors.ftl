editor-left = Left editor
editor-right = Right editor
editor-contents = Contents of { $file }
editor-files = Files
editor-new-file = New file
editor-empty = No file is open. Add one with +, or write one from the terminal.
editor-apply = Apply
apply-crd-first = The cluster doesn't know { $kind } yet. Apply its CRD first, which is in { $file }.
apply-crd-now = Apply the CRD
editor-save = Save
editor-next-problem = Go to the next (F8)
tab-editing = editing
file-problems =
    { $count ->
        [one] { $count } problem
       *[other] { $count } problems
    }
file-warnings =
    { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
file-applied = applied
file-actions = File actions
file-new-minimal-object = New { $kind }, required fields
file-new-full-object = New { $kind }, all fields
file-no-object = No object can be made from this CRD until its problems are fixed.
file-copy-marker = Copy as a kubebuilder marker
file-find = Find and replace
file-go-to-line = Go to line…
file-rename = Rename…
file-download = Download
file-move = Move to the other editor
file-close-others = Close the other tabs
file-rename-title = Rename the file
file-name = File name
card-learn-more = Learn more
card-server-says = Kubernetes says
code-unfold = Unfold
code-unfold-all = Unfold all
code-fold-descriptions = Fold descriptions
code-expression = Expression
code-find = Find
code-replacement = Replace
code-next = Next
code-previous = Previous
code-all = All
code-match-case = Case
code-regexp = Regex
code-by-word = Word
code-replace = Replace
code-replace-all = Replace all
code-go-to-line = Go to line
code-go = Go
code-current-match = current match
code-on-line = on line
code-replaced-one = replaced match on line { $line }
code-replaced-all = replaced { $count } matches
code-completions = Completions
code-control-character = Control character
code-empty = Paste YAML, or type kind: and press Ctrl+Space.
code-selection-deleted = Selection deleted
code-folded-lines = Folded lines
code-unfolded-lines = Unfolded lines
code-lines-to = to
