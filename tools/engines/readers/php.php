<?php
// Reads PHP files.

require __DIR__ . '/php_source.php';

serve('read_php', CompileError::class);
