<?php
// What the readers in PHP share. The README describes what a reader prints.

const VALUE = ['value' => true];

// Debian lays its libraries out by namespace, which spares us the packages that only their own
// loaders need.
spl_autoload_register(function (string $class): void {
    foreach (['', 'Illuminate/Collections/', 'Illuminate/Macroable/'] as $folder) {
        $name = $folder ? str_replace('Illuminate\\Support\\', $folder, $class) : $class;
        if ($file = stream_resolve_include_path(strtr($name, '\\', '/') . '.php')) {
            require_once $file;
            return;
        }
    }
});

function choice(string $condition, array $branches, bool $loop = false): array
{
    return ['choice' => $condition, 'branches' => $branches, 'loop' => $loop];
}

/** Answers each path on standard input. `$failure` is the class of the engine's syntax error. */
function serve(callable $read, string $failure): void
{
    while (($path = fgets(STDIN)) !== false) {
        try {
            $answer = $read(file_get_contents(rtrim($path, "\n")));
        } catch (Throwable $error) {
            $answer = $error instanceof $failure ? ['error' => $error->getMessage()] : throw $error;
        }
        echo json_encode($answer, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE, 4096), "\n";
    }
}
