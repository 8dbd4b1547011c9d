// A HOME for one run of the user's own command. A program that saves to `~` must not meet, or change, their real files.

import { existsSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { once } from '../../base/once.ts';
import { homeEnv } from '../command/environment.ts';
import { copyInto } from '../scratch.ts';

/** Where toolchains keep themselves and their packages, without which the command might not start. */
const TOOLS =
  `.asdf .bun .bundle .cabal .cache .cargo .conda .config/go .config/mise .config/uv .deno .dotnet .gem .ghcup .gradle .ivy2
  .julia .local/bin .local/lib .local/share/gem .local/share/mise .local/share/pnpm .local/share/uv .local/share/virtualenvs
  .local/state/mise .m2 .nix-profile .nodenv .npm .nuget .nvm .opam .pub-cache .pyenv .rbenv .rustup .rvm .sbt .sdkman .stack
  .virtualenvs .volta go Library/Caches Library/Python R .gitconfig .tool-versions`.split(/\s+/);

/** They would lead back to the real one. */
export const LEAD_HOME = ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME'];

const installed = once((home: string) => TOOLS.filter((name) => existsSync(join(home, name))));

/** Gives the variables that make `folder` the home. */
export function furnishHome(folder: string): Record<string, string> {
  for (const name of installed(homedir())) {
    const path = join(homedir(), name);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    attempt(() =>
      statSync(path).isDirectory()
        ? symlinkSync(path, join(folder, name), 'junction')
        : copyInto(folder, [{ name, path }]),
    );
  }
  return homeEnv(folder);
}
