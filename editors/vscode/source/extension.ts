// Connects VS Code to `mpa lsp` and `mpa dap`.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SECTION = "megapascal";
const DEBUG_TYPE = "mpa";

let client: LanguageClient | undefined;

function settings(): { path: string; options: string[] } {
    const section = vscode.workspace.getConfiguration(SECTION);
    return { path: section.get("path", "mpa"), options: section.get("options", []) };
}

async function startServer(watcher: vscode.FileSystemWatcher): Promise<void> {
    const { path, options } = settings();
    client = new LanguageClient(
        SECTION,
        "Megapascal",
        { command: path, args: ["lsp", ...options] },
        {
            documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "pascal" })),
            synchronize: { fileEvents: watcher },
        },
    );
    try {
        await client.start();
    } catch {
        client = undefined;
        void offerSettings(`'${path} lsp' did not start. Check the settings ${SECTION}.path and ${SECTION}.options.`);
    }
}

async function stopServer(): Promise<void> {
    if (client?.isRunning()) await client.dispose();
    client = undefined;
}

async function offerSettings(problem: string): Promise<void> {
    if (await vscode.window.showErrorMessage(problem, "Open settings")) {
        await vscode.commands.executeCommand("workbench.action.openSettings", SECTION);
    }
}

// Without a launch.json the configuration is empty, and means the file in the editor.
function completeConfiguration(given: vscode.DebugConfiguration): vscode.DebugConfiguration {
    const file = {
        type: DEBUG_TYPE,
        request: "launch",
        name: "Pascal",
        program: "${file}",
        cwd: "${fileDirname}",
        console: "integratedTerminal",
    };
    return { options: settings().options, ...given, ...(given.type ? {} : file) };
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*.{[pP][aA][sS],[iI][nN][cC],[cC][fF][gG]}");
    // One start or stop at a time, however quickly the settings change.
    let starting = startServer(watcher);
    context.subscriptions.push(
        watcher,
        vscode.workspace.onDidChangeConfiguration((event) => {
            if (event.affectsConfiguration(SECTION))
                starting = starting.then(stopServer).then(() => startServer(watcher));
        }),
        vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
            resolveDebugConfiguration: (_folder, given) => completeConfiguration(given),
        }),
        vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
            createDebugAdapterDescriptor: (session) =>
                new vscode.DebugAdapterExecutable(settings().path, ["dap"], {
                    cwd: session.workspaceFolder?.uri.fsPath,
                }),
        }),
    );
    await starting;
}

export const deactivate = stopServer;
