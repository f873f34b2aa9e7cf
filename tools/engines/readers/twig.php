<?php
// Reads templates with Twig's own lexer and parser.

use Twig\{Environment, Source, Token, TwigFilter, TwigFunction, TwigTest};
use Twig\Error\SyntaxError;
use Twig\Loader\ArrayLoader;
use Twig\Node as Nodes;
use Twig\Node\Node;
use Twig\TokenParser\AbstractTokenParser;

require __DIR__ . '/protocol.php';

/** A tag that Symfony or phpMyAdmin adds to Twig. What `trans` encloses is a message. */
class ProjectTag extends AbstractTokenParser
{
    public static array $messages = [];

    public function __construct(private string $name)
    {
    }

    public function getTag(): string
    {
        return $this->name;
    }

    public function parse(Token $token): Node
    {
        $stream = $this->parser->getStream();
        $isMessage = $this->name === 'trans';
        if ($isMessage && ($stream->test(Token::BLOCK_END_TYPE) || $stream->test(['with', 'from']))) {
            $message = '';
            while (!($next = $stream->next())->test('endtrans')) {
                $message .= $next->test(Token::TEXT_TYPE) ? $next->getValue() : '%';
            }
            self::$messages[] = trim($message);
        }
        while (!$stream->next()->test(Token::BLOCK_END_TYPE));
        $line = $token->getLine();
        $value = new Nodes\Expression\NameExpression($this->name, $line);
        return $isMessage ? new Nodes\PrintNode($value, $line) : new Node();
    }
}

function part(Node $node, string $name): array|string
{
    return $node->hasNode($name) ? output($node->getNode($name)) : '';
}

function children(Node $node): array
{
    return array_map('output', iterator_to_array($node, false));
}

function branches(Nodes\IfNode $node): array
{
    // Conditions and bodies take turns.
    $tests = array_chunk(iterator_to_array($node->getNode('tests'), false), 2);
    $bodies = array_map(fn ($test) => isset($test[1]) ? output($test[1]) : '', $tests);
    return choice((string) $tests[0][0], [...$bodies, part($node, 'else')]);
}

function output(Node $node): array|string
{
    return match (true) {
        $node instanceof Nodes\TextNode => $node->getAttribute('data'),
        $node instanceof Nodes\IfNode => branches($node),
        $node instanceof Nodes\ForNode =>
            choice((string) $node->getNode('seq'), [part($node, 'body'), part($node, 'else')], true),
        $node instanceof Nodes\BlockReferenceNode =>
            choice("block {$node->getAttribute('name')}", [block($node->getAttribute('name')), VALUE]),
        $node instanceof Nodes\SetNode => captured($node),
        $node instanceof Nodes\NodeOutputInterface => VALUE,
        $node instanceof Nodes\Expression\AbstractExpression => '',
        default => children($node),
    };
}

/** `set` and `apply` make a string of their body. */
function captured(Nodes\SetNode $node): array
{
    $values = $node->getNode('values');
    $isText = $node->getAttribute('safe') && $values->hasAttribute('value');
    return ['exact' => $isText ? $values->getAttribute('value') : output($values)];
}

function block(string $name): array|string
{
    global $module;
    return part($module->getNode('blocks'), $name);
}

function module_output(Nodes\ModuleNode $node): array
{
    global $module;
    $module = $node;
    $apart = fn ($output) => ['apart' => $output];
    $own = $node->hasNode('parent') ? children($node->getNode('blocks')) : [part($node, 'body')];
    $embedded = array_map('module_output', [...$node->getAttribute('embedded_templates') ?? []]);
    return [array_map($apart, [...$own, ...children($node->getNode('macros'))]), $embedded];
}

$twig = new Environment(new ArrayLoader(), ['autoescape' => false, 'optimizations' => 0]);
$twig->registerUndefinedFilterCallback(fn ($name) => new TwigFilter($name, 'strval'));
$twig->registerUndefinedFunctionCallback(fn ($name) => new TwigFunction($name, 'strval'));
foreach (['rootform', 'selectedchoice'] as $name) {
    $twig->addTest(new TwigTest($name, 'boolval'));
}
foreach (['trans', 'trans_default_domain', 'form_theme'] as $name) {
    $twig->addTokenParser(new ProjectTag($name));
}

serve(function (string $text) use ($twig): array {
    $source = new Source($text, 'template');
    $code = [];
    for ($stream = $twig->tokenize($source); !$stream->isEOF();) {
        $token = $stream->next();
        if (!$token->test(Token::TEXT_TYPE)) {
            $code[] = (string) $token->getValue();
        }
    }
    ProjectTag::$messages = [];
    $output = module_output($twig->parse($twig->tokenize($source)));
    return ['code' => [...$code, ...ProjectTag::$messages], 'output' => $output];
}, SyntaxError::class);
