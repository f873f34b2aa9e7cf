# Compiles templates with Erubi and with ERB, and has Ruby parse what comes out.

require "erb"
require "erubi"
require_relative "protocol"

Node = RubyVM::AbstractSyntaxTree::Node

# As in Rails, `<%= form do %>` may open a block, so it gets no parentheses.
OPENS_BLOCK = /(\bdo|\{)(\s*\|[^|]*\|)?\s*\z/

def print_code(code) = code.match?(OPENS_BLOCK) ? "_out.value= #{code}" : "_out.value=(#{code})"

class RailsErubi < Erubi::Engine
  def add_expression(_indicator, code) = @src << " #{print_code(code)};"
end

class RailsErb < ERB::Compiler
  def add_insert_cmd(out, code) = out.push(print_code(code))
end

def erubi(source) = RailsErubi.new(source, bufvar: "_out", preamble: "", postamble: "").src

def erb(source)
  compiler = RailsErb.new("-")
  compiler.put_cmd = "_out.<<"
  compiler.compile(source).first
end

def nodes_in(node) = node.children.grep(Node)

def sent_to_output?(node, method)
  return false unless %i[OPCALL CALL ATTRASGN].include?(node.type)

  receiver, name = node.children
  name == method && receiver.children == [:_out]
end

def literal(node) = node.type == :STR ? node.children[0] : literal(nodes_in(node)[0])

# The names, literals and kinds of node, without the template's text.
def code_of(node)
  return [node].compact.map(&:inspect) unless node.is_a?(Node)
  return [] if sent_to_output?(node, :<<)

  own = %i[BLOCK BEGIN].include?(node.type) ? [] : [node.type.to_s]
  own + node.children.flat_map { code_of(_1) }
end

def block_output(call, scope)
  name = call.children.grep(Symbol).first
  body = output_of(scope.children[2])
  case name
  when /each|times|map|collect|upto/ then choice(code_of(call).join(" "), [body, ""], loop: true)
  when :javascript_tag then { exact: body }
  else { apart: body }
  end
end

def output_of(node)
  return "" unless node
  return literal(node.children[2]) if sent_to_output?(node, :<<)
  return [VALUE, output_of(node.children[2])] if sent_to_output?(node, :value=)

  first, *rest = node.children
  case node.type
  when :IF, :UNLESS, :WHEN then choice(code_of(first).join(" "), rest.map { output_of(_1) })
  when :FOR, :WHILE, :UNTIL then choice("loop", [output_of(rest[0]), ""], loop: true)
  when :ITER then block_output(first, rest[0])
  else nodes_in(node).map { output_of(_1) }
  end
end

def parse(ruby) = RubyVM::AbstractSyntaxTree.parse("def template\n#{ruby}\nend")

$VERBOSE = nil
serve(SyntaxError) do |source|
  trees = [parse(erubi(source))]
  # ERB lacks `<%==`, and a few of Rails's templates use it.
  trees << parse(erb(source)) unless source.include?("<%==")
  { code: trees.flat_map { code_of(_1) }, output: trees.map { { apart: output_of(_1) } } }
end
