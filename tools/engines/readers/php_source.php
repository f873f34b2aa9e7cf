<?php
// Reads PHP. PHP itself compiles it and gives the tokens, and PHP-Parser gives the branches.

use PhpParser\{Node, NodeFinder, ParserFactory, PrettyPrinter};
use PhpParser\Node\{Expr, Scalar, Stmt};

require_once __DIR__ . '/protocol.php';

function condition(?Expr $expression): string
{
    static $printer = new PrettyPrinter\Standard();
    return $expression ? $printer->prettyPrintExpr($expression) : '';
}

/** What `echo` prints. Constant strings count as markup, as they often open or close an element. */
function printed(Node $node): array|string
{
    return match (true) {
        $node instanceof Scalar\String_, $node instanceof Scalar\EncapsedStringPart => $node->value,
        $node instanceof Scalar\Encapsed => array_map('printed', $node->parts),
        $node instanceof Expr\BinaryOp\Concat => [printed($node->left), printed($node->right)],
        default => VALUE,
    };
}

function body(?Node $node): array
{
    return array_map('statement', $node->stmts ?? []);
}

function expression(Expr $node): array
{
    $closures = (new NodeFinder())->findInstanceOf($node, Expr\Closure::class);
    $isSilent = $node instanceof Expr\Assign || $node instanceof Expr\AssignOp;
    return [$isSilent ? '' : VALUE, array_map(fn ($it) => ['apart' => body($it)], $closures)];
}

function statement(Stmt $node): array|string
{
    return match (true) {
        $node instanceof Stmt\InlineHTML => $node->value,
        $node instanceof Stmt\Echo_ => array_map('printed', $node->exprs),
        $node instanceof Stmt\Expression => expression($node->expr),
        $node instanceof Stmt\If_ =>
            choice(condition($node->cond), array_map('body', [$node, ...$node->elseifs, $node->else])),
        $node instanceof Stmt\Switch_ =>
            choice(condition($node->cond), array_map('body', [...$node->cases, null])),
        $node instanceof Stmt\Foreach_ => choice(condition($node->expr), [body($node), ''], true),
        $node instanceof Stmt\For_, $node instanceof Stmt\While_, $node instanceof Stmt\Do_ =>
            choice('loop', [body($node), ''], true),
        $node instanceof Node\FunctionLike => ['apart' => body($node)],
        default => body($node),
    };
}

function read_php(string $source): array
{
    static $parser = null;
    $parser ??= (new ParserFactory())->create(ParserFactory::ONLY_PHP7);
    $code = [];
    foreach (PhpToken::tokenize($source, TOKEN_PARSE) as $token) {
        if ($token->is([T_OPEN_TAG, T_CLOSE_TAG, T_COMMENT])) {
            $code[] = trim($token->text);
        } elseif (!$token->is([T_WHITESPACE, T_INLINE_HTML])) {
            $code[] = $token->text;
        }
    }
    return ['code' => $code, 'output' => array_map('statement', $parser->parse($source))];
}
