# What the readers in Ruby share. The README describes what a reader prints.

require "json"

VALUE = { value: true }.freeze

def choice(condition, branches, loop: false) = { choice: condition, branches:, loop: }

# Answers each path on standard input. `failure` is the class of the engine's syntax error.
def serve(failure)
  $stdin.each_line(chomp: true) do |path|
    puts JSON.generate(yield(File.read(path, encoding: "utf-8")), max_nesting: false)
  rescue failure => e
    puts JSON.generate({ error: e.message })
  end
end
