## The lesson pane

lesson-region = Lesson
lesson-step-of = Step { $step } of { $count }
lesson-step-titled = Step { $step }: { $title }
lesson-steps = Steps
lesson-navigation = Lesson navigation
lesson-back = ← Back
lesson-next = Next →
lesson-next-lesson = Next lesson →
lesson-to-own-work = To my own work →
lesson-finished = ✓ Finished
lesson-restart = Restart this step
lesson-restart-title = Restart this step: the cluster and the lesson's files as they were. Your own files stay.
lesson-restart-replaced =
    { $others ->
        [0] The restart put the lesson's text back into { $name }, which you had changed.
       *[other] The restart put the lesson's text back into { $name } and { $others } more, which you had changed.
    }
lesson-open-file = Open { $name }
lesson-change-file = Change { $name }
lesson-act-as = Act as { $user }
lesson-act-as-administrator = Act as the administrator
lesson-undo = Undo the last change
lesson-in-terminal = in Terminal { $terminal }
lesson-interrupt = Go to Terminal { $terminal }, and press Ctrl+C
lesson-look-at-terminal = Look at Terminal { $terminal }
lesson-task-open = Your turn.
lesson-task-done = ✓ Done.
lesson-task-skipped = Skipped.
lesson-task-hint = Hint
lesson-task-solve = Show me
lesson-load-image = Load this image from { $host }, which will see your IP address
lesson-unknown = There is no lesson named “{ $name }”.
lesson-not-fetched = The lesson could not be loaded. Check the network, and reload the page.
lesson-untitled-tutorial = Tutorial

## What a wrong attempt left missing, in Markdown

lesson-hint-failed = That command failed.
lesson-hint-not-yet = Not yet.
lesson-missing-object = There is no { $kind } `{ $name }`.
lesson-missing-object-in-namespace = There is no { $kind } `{ $name }` in the namespace `{ $namespace }`.
lesson-missing-deletion = The { $kind } `{ $name }` is still there.
lesson-missing-value = In the { $kind } `{ $name }`, `{ $path }` is `{ $found }`, and should be `{ $wanted }`.
lesson-missing-field = In the { $kind } `{ $name }`, `{ $path }` is missing, and should be `{ $wanted }`.
lesson-missing-removal = In the { $kind } `{ $name }`, `{ $path }` still has `{ $found }`.
lesson-missing-any-value = In the { $kind } `{ $name }`, `{ $path }` is not set.
lesson-missing-apply = The { $kind } `{ $name }` has not been applied with `--server-side --field-manager={ $manager }`.
lesson-missing-manager = The { $kind } `{ $name }` has not been changed with `--field-manager={ $manager }`.
lesson-missing-write = No such change has reached the server's `{ $resource }`.
lesson-missing-file = There is no file `{ $name }` yet. Open it first, with the button above.
lesson-missing-file-change = `{ $name }` does not have this step's change yet. Make it first, with the button above.
lesson-missing-precondition = The cluster is no longer as this step needs it. ↻ puts the cluster and the lesson's files back as they were when the step began.
lesson-missing-earlier-action = This builds on something above that is still to do.
lesson-missing-failure = This step shows a failure, but the command succeeded. ↻ puts the cluster and the lesson's files back as they were when the step began.
lesson-missing-same-failure = This step shows a failure too, but another one. Compare the command and its file with the step's, or press ↻ to get them back.
lesson-missing-output = The terminal does not yet show what this command prints.
lesson-missing-watch = Nothing is watching `{ $resource }`.
lesson-missing-time =
    { $seconds ->
        [one] The cluster's clock has { $seconds } more second to go.
       *[other] The cluster's clock has { $seconds } more seconds to go.
    }
lesson-missing-check-output = The check below should print the first output, and prints the second.

## The menu

lessons-menu = Lessons
lessons-menu-open = Lesson: { $title }
lessons-finished = ✓ done
lessons-at-step = at step { $step }
lessons-yours = written by you
lessons-leave = Back to my own work

## Writing a lesson

draft-new = New lesson
draft-from-work = New lesson from what I did
draft-commands-missing = Some objects came from commands that are not on record here. The lesson has only the recorded commands and the applied files, so check its output.
draft-from-lesson = Edit a copy of this lesson
draft-from-file = Open it in the lesson editor
draft-region = Lesson editor
draft-text = The lesson's text
draft-resize = Resize the lesson's text
draft-preview = Preview
draft-opens-file = The step opens with { $name } in an editor.
draft-add = Add
draft-add-step = A step
draft-add-file = A file, and a command that applies it
draft-add-task = A task, with a hint and a check
draft-help = The format
draft-fill = Fill in the output
draft-fill-title = Writes under each command what it prints
draft-try = Try it
draft-trying = As readers see it
draft-edit = Edit
draft-checking = Checking…
draft-no-mistakes = ✓ Runs as written
draft-mistakes =
    { $count ->
        [one] { $count } mistake
       *[other] { $count } mistakes
    }
draft-doubts =
    { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
draft-not-saved = That lesson is not saved in this browser. To pass a lesson on, use Share.

## Notes on the lines of a lesson. Backticks enclose code.

draft-no-output = What this command prints is not filled in yet.
draft-other-output = This command prints something else:
draft-prints-nothing = This command prints nothing.
draft-fails = This command fails. If readers are meant to see that, fill in the output.
draft-check-proves-nothing = This check prints the same before the solution and after it, so it cannot tell whether the task is done.
draft-fetches = This command fetches a URL, so nothing is checked from here on. Give its text as a file: `-- { $url } --`.
draft-stray = This line is still part of the file { $file }. End the file with a line `-- terminal --`.
draft-no-steps = There is no step yet. One begins with a heading, such as `# ## Title`.
draft-not-played = The lesson could not be played to its end, so its output is not checked.

## The prose of a new lesson, each on one line

draft-sample-title = My lesson
draft-sample-introduction = Say here what the reader will learn. Lines that begin with `#` are **Markdown**.
draft-sample-step = Another step
draft-sample-numbered-step = Step { $number }
draft-sample-prose = Say here what this step shows.
draft-sample-goal = Create a namespace named `{ $name }`.
draft-sample-hint = `kubectl create namespace` makes one.
