## Share

share-button = Share
share-title = Share
share-choice = What to share
share-lesson = The lesson, from its start
share-used-only = Commands and the files that they used
share-at-hand = Commands, their files, cases and your files in view
share-everything = Commands and all files
share-files-only = Files only, as they are now
share-checking = Checking that others will see what you saw…
share-inventory = What goes in
share-inventory-summary = What goes in (files: { $files }, commands: { $commands })
share-inventory-lesson = The lesson's prose, steps and tasks, with their solutions
share-inventory-commands = Every command, with its output and what you saved in its editor
share-inventory-objects = All stored objects of the cluster: { $count }
share-versions =
    { $count ->
        [one] in { $count } version
       *[other] in { $count } versions
    }
share-left-out =
    { $count ->
        [one] The present text of this file is left out, as none of the shared commands reads it:
       *[other] The present text of these { $count } files is left out, as none of the shared commands reads it:
    }
share-without-scratchpad = What you typed in the CEL tab is left out. “Add as a rule” puts an expression into the CRD.
share-unfinished-lesson = The lesson's editor still shows mistakes or warnings, so readers may not get their ticks. Mend them, and fill in the output.
share-state-caution = Your commands can't be played again with the same result, as can happen after a reload, work in two tabs or a very long session. So others get your files and all of your cluster's objects as they are now, and the terminal as text. They are told so.
share-no-secret = Whoever gets this can read all of it. No Secret was found; look for other private text.
share-secret = This holds a Secret, which whoever gets it can read.
share-secret-in-cluster = The cluster's objects
share-link = Link
share-link-private = No server sees the link: all that it holds is in the link itself.
share-link-long = The link has { $length } characters, which some chat and mail programs cut. A scenario file is safer.
share-too-much = This is too much for a link. Share less, or export a scenario.
share-download-dropped = { $url } is too large for the link. Others will be asked to fetch it, and may get another text.
share-copy = Copy
share-copied = Copied
share-export = Export scenario
share-export-title = Files, commands and output: open it here, or run it as a test
share-markdown = Copy as Markdown
share-markdown-title = Files, commands and output, for a bug report
share-markdown-copied = The Markdown is on the clipboard.
share-clipboard-refused = The browser refused the clipboard.
share-yaml = Download YAML
share-yaml-title = All files as one

## Notes that go into a shared scenario, for its recipient

share-state-note = The author's commands cannot be played again with the same result. So this holds the files and the cluster as the author had them, and the terminal as text.
share-carried-note = This begins with a copy of the author's cluster. The commands that made it were not kept.
share-download-note = { $url } was too large for the link. It may have changed since.

## Embed

embed-button = Embed
embed-title = Embed in your documentation
embed-panes = Panes
embed-pane-editor = Editor
embed-pane-steps = Commands to click
embed-pane-flow = Request flow
embed-pane-terminal = Terminal
embed-pane-inspector = Inspector
embed-options = Options
embed-read-only = Read-only files
embed-run = Run the commands on load
embed-frame = Plain iframe
embed-frame-title = Live example: CRD Playground
embed-snippet = Snippet
embed-continues = Continues
embed-continues-nothing = No other example
embed-continues-after = An example that ends with command { $count }: { $line }
embed-element-remark = Without JavaScript, readers see the code blocks. One script tag serves a whole page.
embed-continuing-remark = Put it after the example that you made when that command was the last one.
embed-frame-remark = A plain frame keeps the height that you give it, and follows the system's theme.
embed-frame-too-much = This is too much for a frame's address. Share less, or use the element.
embed-footer = CRD Playground · Kubernetes { $release }, in this page
embed-start-over = Start over
embed-open = Open in the playground
embed-too-large = This example is too large to go into a link.
embed-goes-on = The example goes on

## Before a stranger's example fetches anything

fetch-question = This example wants to fetch { $url }. That host will see your IP address.
fetch-allow = Fetch it
fetch-refuse = Don't fetch

## Opening a link, a URL or a scenario file

visit-own-work = Your own work
visit-shared-link = Shared link
visit-as-left = This is as you left it, with your changes.
visit-start-again = Start again
visit-not-http = { $url } is not an http or https URL.
visit-not-fetched = { $url } was not fetched.
visit-not-saved = { $name } is not saved in this browser. Open the file again.
visit-no-manifest = { $url } holds no Kubernetes manifest: nothing in it has an apiVersion.
visit-no-field = The address asks for the field { $field }, which no CRD here has.
link-damaged = This link is incomplete or damaged. Chat and mail programs often cut long links: ask for it again, or for a scenario file.
link-newer = This link was made by a newer playground: it is in format { $version }, and this one reads up to { $newest }. Reload the page to get the newest.
link-too-large = This link is too large: it holds more than { $mebibytes } MiB of text.
scenario-too-many-items = The scenario has more than { $most } files and commands, which is too many for the page.
scenario-too-much-prose = The scenario has more than { $kibibytes } KiB of comments, which is too much for the page.
scenario-unreadable = The scenario cannot be read, at line { $line }: { $mistake }

## Mistakes in a scenario. Backticks enclose code.

scenario-no-version = `#! scenario` must be followed by the format's version.
scenario-newer = This scenario is in format { $version }; this playground reads up to { $newest }.
scenario-unknown-option = There is no option `{ $word }`.
scenario-unknown-release = `kubernetes=` takes a release from { $oldest } to { $newest }, or `latest`.
scenario-not-a-number = `{ $word }` needs a whole number.
scenario-unknown-mark = A terminal's header takes a number from 1 and `hidden`, but not `{ $mark }`.
scenario-unknown-directive = The directive `{ $directive }` is unknown, or out of place.
scenario-unknown-line = A line begins with `#` for prose or `$` for a command, and then a space. A file begins with `-- NAME --`.
scenario-bare-heading = A heading is prose too, so it follows a `#` and a space: `# ## Title`.
scenario-loose-output = Output stands right under its command, with no line between them.
scenario-terminal-busy = Terminal { $terminal } is still running a command. End it with `^C`, or use another terminal.
scenario-no-solution = A task's goal must be followed by `#! solution`.
scenario-no-check = This task has no `#! check`.
scenario-check-without-command = `#! check` must be followed by a command.
scenario-wait-without-time = A wait is a whole number of milliseconds, such as `1500ms`.
scenario-close-without-terminal = `#! close` needs a terminal's number.
scenario-no-file-name = `#! { $directive }` must be followed by a line `> NAME`.
scenario-unreachable-without-reason = `#! unreachable` must be followed by the lines `> URL` and `> REASON`.
