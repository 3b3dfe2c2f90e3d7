// Tells VS Code where the debug adapter is. All else is declared in package.json.
"use strict";

const vscode = require("vscode");

/** @param {vscode.DebugSession} session */
function createDebugAdapterDescriptor(session) {
    const program = vscode.workspace.getConfiguration("cirrate").get("path");
    const cwd = session.workspaceFolder?.uri.fsPath;
    return new vscode.DebugAdapterExecutable(program, ["debug"], { cwd });
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
    const factory = { createDebugAdapterDescriptor };
    context.subscriptions.push(
        vscode.debug.registerDebugAdapterDescriptorFactory("cirrate", factory),
    );
};
