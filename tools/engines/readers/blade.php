<?php
// Compiles Blade with Laravel's own compiler, and reads the PHP that comes out.

use Illuminate\Filesystem\Filesystem;
use Illuminate\View\Compilers\{BladeCompiler, ComponentTagCompiler};

require __DIR__ . '/php_source.php';
require 'Illuminate/Collections/helpers.php';
require 'Illuminate/Support/helpers.php';

/** Takes every `<x-name>` on trust, where Laravel would look for its file. */
class AnyComponent extends ComponentTagCompiler
{
    public function componentClass(string $component)
    {
        return "components.$component";
    }
}

class ProjectCompiler extends BladeCompiler
{
    protected function compileComponentTags($value)
    {
        return (new AnyComponent([], [], $this))->compile($value);
    }

    // Laravel's own default is a random id.
    protected function compileOnce($id = null)
    {
        return parent::compileOnce($id ?: "('once')");
    }
}

$compiler = new ProjectCompiler(new Filesystem(), sys_get_temp_dir());
serve(fn ($source) => read_php($compiler->compileString($source)), CompileError::class);
