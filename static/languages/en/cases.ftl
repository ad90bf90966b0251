# The comments `# should pass` and `# should fail` are syntax, and the same in every language.
cases-introduction =
    A case is an object that your CRD should accept or refuse. Each is tried against every served version, again whenever you edit the CRD.
    Add one with the button above, or write `# should pass: title` or `# should fail: title` over an object in any file.
cases-as-expected =
    { $count ->
        [one] { $count } case, as expected
       *[other] { $count } cases, as expected
    }
cases-not-as-expected =
    { $count ->
        [one] { $count } case, { $wrong } not as expected
       *[other] { $count } cases, { $wrong } not as expected
    }
cases-table = Cases of { $kind }
# Heads the column of the cases-should- messages.
cases-should = should
cases-passes = passes
cases-fails = fails
cases-fails-unknown-field = fails: unknown field
cases-fails-metadata = fails: metadata
cases-cannot-start = can't start
cases-accepted = The server accepts it.
cases-refused = The server refuses it.
cases-refused-early = The server refuses it, but not for a limit or a rule of the schema. Is this the failure that the case means?
cases-before-refused = The server refuses the object before the update.
cases-untested-rules =
    { $count ->
        [one] { $count } rule that no case makes fail
       *[other] { $count } rules that no case makes fail
    }
cases-rule-errors = `{ $rule }` at `{ $place }` ends in an error, never in false.
cases-rule-passes = `{ $rule }` at `{ $place }` always passes.
cases-rule-idle = `{ $rule }` at `{ $place }` never runs.
cases-should-pass = pass
cases-should-fail = fail
cases-should-pass-update = pass as an update
cases-should-fail-update = fail as an update
cases-misspelt = This comment makes no case. Did you mean `{ $right }: title`?
cases-before-unreadable = The object before this update can't be read.
cases-no-object = No readable object stands under this mark.
cases-no-case = No case follows this mark.
cases-no-crd = No CRD defines `{ $kind }` in `{ $api_version }`.
cases-no-version = `{ $kind }` has no served version `{ $name }`.
cases-other-object = An update needs the kind, name and namespace of the object before it.
cases-file-has-no-object = { $file } has no readable object of a kind that a CRD defines.
cases-apply-first = An update starts from the stored object. Apply { $file } first, then edit it.
export-mend-cases = First mend the cases that can't be tried.
export-no-cases = There are no cases to export.
export-mend-crd = First mend { $name }, which the server would refuse.
export-should-pass = In { $version }, this should pass: { $title }
export-should-fail = In { $version }, this should fail: { $title }
export-should-pass-update = In { $version }, this should pass as an update: { $title }
export-should-fail-update = In { $version }, this should fail as an update: { $title }
