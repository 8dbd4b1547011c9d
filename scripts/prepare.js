// npm builds a package that is installed by path, or globally from git, without first fetching what the build needs.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// The outer npm passes its own settings down, such as --global and --omit.
const isOuterSetting = (name) => /^npm_config_(?:global|location|(?:local_)?prefix|omit|save.*|dry_run)$/i.test(name);
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOuterSetting(name)));
if (!existsSync('node_modules/esbuild')) {
  execSync('npm install --ignore-scripts --include=dev --no-save --no-audit', { env, stdio: 'inherit' });
}
