import js from '@eslint/js';

const gjsGlobals = [
    'ARGV', 'TextDecoder', 'TextEncoder', 'clearInterval', 'clearTimeout', 'console', 'imports',
    'log', 'logError', 'print', 'printerr', 'setInterval', 'setTimeout',
];

export default [
    js.configs.recommended,
    {
        languageOptions: {
            // What GJS 1.74 understands.
            ecmaVersion: 2022,
            globals: Object.fromEntries(gjsGlobals.map(name => [name, 'readonly'])),
        },
        rules: {
            'eqeqeq': 'error',
            'indent': ['error', 4],
            'max-len': ['error', 100],
            'no-shadow': 'error',
            'no-unused-vars': ['error', {argsIgnorePattern: '^_'}],
            'no-var': 'error',
            'prefer-const': 'error',
            'quotes': ['error', 'single', {avoidEscape: true}],
            'semi': 'error',
        },
    },
];
