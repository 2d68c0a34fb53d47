// The workspace's `.test` files in the Testing view. Each is run by `gavial test`.

import { execFile } from "node:child_process";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";

const TESTS = "**/*.test";

/** One message for each test of the file that has failed, at its row. */
function failures(output: string, uri: vscode.Uri): vscode.TestMessage[] {
  const reports = output.split(/^FAIL /m).filter((report) => /^.*\.test:\d+:/m.test(report));
  return (reports.length > 0 ? reports : [output]).map((report) => {
    const row = Number(/^.*\.test:(\d+):/m.exec(report)?.[1] ?? 1);
    const message = new vscode.TestMessage(report.slice(Math.max(0, report.search(/^ +\S/m))).trimEnd());
    message.location = new vscode.Location(uri, new vscode.Position(row - 1, 0));
    return message;
  });
}

function runFile(command: string, run: vscode.TestRun, item: vscode.TestItem, uri: vscode.Uri): Promise<void> {
  run.started(item);
  return new Promise((resolve) => {
    const options = { cwd: dirname(uri.fsPath), maxBuffer: Infinity };
    const child = execFile(command, ["test", "--", basename(uri.fsPath)], options, (error, out, err) => {
      run.appendOutput((out + err).replace(/\r?\n/g, "\r\n"), undefined, item);
      if (run.token.isCancellationRequested) {
        run.skipped(item);
      } else if (error) {
        run.failed(item, failures(out + err || error.message, uri));
      } else {
        run.passed(item);
      }
      resolve();
    });
    run.token.onCancellationRequested(() => child.kill());
  });
}

export function registerTests(command: string): vscode.Disposable {
  const controller = vscode.tests.createTestController("gavial", "Gavial");
  const add = (uri: vscode.Uri): void => {
    const item = controller.createTestItem(uri.toString(), vscode.workspace.asRelativePath(uri), uri);
    item.range = new vscode.Range(0, 0, 0, 0);
    controller.items.add(item);
  };
  const watcher = vscode.workspace.createFileSystemWatcher(TESTS);
  watcher.onDidCreate(add);
  watcher.onDidDelete((uri) => {
    controller.items.delete(uri.toString());
  });
  void vscode.workspace.findFiles(TESTS).then((uris) => {
    uris.forEach(add);
  });

  controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, async (request) => {
    const run = controller.createTestRun(request);
    for (const item of request.include ?? [...controller.items].map(([, each]) => each)) {
      if (item.uri && !request.exclude?.includes(item) && !run.token.isCancellationRequested) {
        await runFile(command, run, item, item.uri);
      }
    }
    run.end();
  });
  return vscode.Disposable.from(controller, watcher);
}
