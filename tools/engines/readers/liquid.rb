# Reads templates with Liquid's own parser, after taking off the front matter as Jekyll does.

require "liquid"
require_relative "protocol"

FRONT_MATTER = /\A---\s*\n.*?^(---|\.\.\.)\s*$\n?/m

# Tags of Jekyll and its plugins. Jekyll's `include` has another syntax than Liquid's.
%w[
  include include_cached link seo feed_meta t translate tf tl urlmatches uj_external uj_icon uj_image
  uj_language uj_logo uj_member uj_post uj_readtime uj_social uj_translation_url uj_video
].each { Liquid::Template.register_tag(_1, Class.new(Liquid::Tag)) }
%w[iftruthy iffalsy iffile].each { Liquid::Template.register_tag(_1, Class.new(Liquid::If)) }

def body(node) = node ? node.nodelist.map { output_of(_1) } : ""

def output_of(node)
  case node
  when String then node
  when Liquid::If, Liquid::Case then choice(node.raw, [*node.nodelist.map { body(_1) }, ""])
  when Liquid::For then choice(node.raw, [body(node.nodelist[0]), body(node.nodelist[1])], loop: true)
  when Liquid::Capture then { exact: body(node) }
  when Liquid::Raw then node.nodelist
  when Liquid::Assign, Liquid::Comment, Liquid::Break, Liquid::Continue then ""
  when Liquid::Block then [VALUE, { apart: body(node) }]
  else VALUE
  end
end

def code_of(source)
  tokenizer = Liquid::Tokenizer.new(source)
  Enumerator.produce { tokenizer.shift }.take_while(&:itself).grep(/\A\{[{%]/)
end

serve(Liquid::SyntaxError) do |source|
  front_matter = source[FRONT_MATTER].to_s
  template = source.delete_prefix(front_matter)
  { code: [front_matter.strip, *code_of(template)], output: body(Liquid::Template.parse(template).root) }
end
