// Joins VS Code to the gavial command, which does all the work.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { registerTests } from "./testing";

const BASIC = "locomotive-basic";
/** A name with its suffix, and with its subscripts if those have no brackets of their own. */
const VARIABLE = /[A-Za-z][A-Za-z0-9.]*[$%!]?(\([^()]*\))?/;

let client: LanguageClient | undefined;

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("gavial");
}

/** The folder of the project that a file is in, or else the file itself. */
function programOf(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "gavial.toml"))) {
      return folder;
    }
  }
  return file;
}

/** F5 with no launch configuration debugs what is being edited. */
function withDefaults(
  folder: vscode.WorkspaceFolder | undefined,
  configuration: Partial<vscode.DebugConfiguration>,
): vscode.DebugConfiguration {
  const file = vscode.window.activeTextEditor?.document.fileName;
  return {
    type: "gavial",
    request: "launch",
    name: "Debug on a CPC",
    program: file && programOf(file),
    cwd: folder?.uri.fsPath ?? (file && dirname(file)),
    headless: settings().get<boolean>("headless"),
    stopAtEnd: true,
    ...configuration,
  };
}

/** For a variable in the debugger's list, or else for the one that is selected or under the cursor. */
async function backToChange(chosen?: { variable?: { name: string } }): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  let name = chosen?.variable?.name;
  if (name === undefined && editor) {
    const { document, selection } = editor;
    const range = selection.isEmpty ? document.getWordRangeAtPosition(selection.active, VARIABLE) : selection;
    name = range && document.getText(range);
  }
  const expression = `back change ${name ?? ""}`;
  await vscode.debug.activeDebugSession?.customRequest("evaluate", { expression, context: "repl" });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const command = settings().get("path", "gavial");
  context.subscriptions.push(
    registerTests(command),
    vscode.commands.registerCommand("gavial.backToChange", backToChange),
    vscode.debug.registerDebugConfigurationProvider("gavial", { resolveDebugConfiguration: withDefaults }),
    vscode.debug.registerDebugAdapterDescriptorFactory("gavial", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(command, ["dap"]),
    }),
    vscode.languages.registerEvaluatableExpressionProvider(BASIC, {
      provideEvaluatableExpression(document, position) {
        const range = document.getWordRangeAtPosition(position, VARIABLE);
        return range && new vscode.EvaluatableExpression(range);
      },
    }),
  );
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{bas,asm,png,toml}");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "gavial",
    "Gavial",
    { command, args: ["lsp"] },
    {
      documentSelector: [
        { scheme: "file", language: BASIC },
        { scheme: "file", language: "gavial-assembly" },
        { scheme: "file", pattern: "**/gavial.toml" },
      ],
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`"${command}" cannot be started. Install gavial, or set gavial.path.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}
