// Reads Go templates with Go's own parser. The README describes what a reader prints.
package main

import (
	"bufio"
	"encoding/json"
	"os"
	"sort"
	"text/template/parse"
)

type object = map[string]any

type reader struct {
	code []string
}

func (r *reader) list(list *parse.ListNode) []any {
	output := []any{}
	if list != nil {
		for _, node := range list.Nodes {
			output = append(output, r.node(node))
		}
	}
	return output
}

func (r *reader) choice(keyword string, node *parse.BranchNode) object {
	condition := keyword + " " + node.Pipe.String()
	r.code = append(r.code, condition)
	branches := []any{r.list(node.List), r.list(node.ElseList)}
	return object{"choice": condition, "branches": branches, "loop": keyword == "range"}
}

func (r *reader) node(node parse.Node) any {
	switch node := node.(type) {
	case *parse.TextNode:
		return string(node.Text)
	case *parse.IfNode:
		return r.choice("if", &node.BranchNode)
	case *parse.WithNode:
		return r.choice("with", &node.BranchNode)
	case *parse.RangeNode:
		return r.choice("range", &node.BranchNode)
	}
	r.code = append(r.code, node.String())
	action, isAction := node.(*parse.ActionNode)
	isAssignment := isAction && len(action.Pipe.Decl) > 0
	if isAssignment || node.Type() == parse.NodeComment {
		return ""
	}
	return object{"value": true}
}

func read(path string) object {
	source, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	tree := parse.New("")
	tree.Mode = parse.ParseComments | parse.SkipFuncCheck
	defined := map[string]*parse.Tree{}
	if _, err := tree.Parse(string(source), "", "", defined); err != nil {
		return object{"error": err.Error()}
	}
	names := []string{}
	for name := range defined {
		names = append(names, name)
	}
	sort.Strings(names)
	r := reader{code: names}
	output := []any{}
	for _, name := range names {
		// Hugo prints nothing of a file that only defines blocks.
		if root := defined[name].Root; len(names) == 1 || !parse.IsEmptyTree(root) {
			output = append(output, object{"apart": r.list(root)})
		}
	}
	return object{"code": r.code, "output": output}
}

func main() {
	encoder := json.NewEncoder(os.Stdout)
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		if err := encoder.Encode(read(paths.Text())); err != nil {
			panic(err)
		}
	}
}
