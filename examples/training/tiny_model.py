"""Make a model small enough to try grpo.py on a CPU, with nothing to download.

It learns a few exported conversations nearly by heart. So it calls tools and is sometimes right, which gives
GRPO rewards to compare. It is of no use on any other task.
"""

import argparse
import json
from pathlib import Path

from datasets import Dataset
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import PreTrainedTokenizerFast, Qwen3Config, Qwen3ForCausalLM, set_seed
from trl import SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_chat_template

import nocbench

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("conversations", type=Path, help="from: nocbench export RUN --format chat --solved")
parser.add_argument("--tasks", required=True, help="the path of the suite that they were on")
parser.add_argument("--out", default="build/tiny-model")
arguments = parser.parse_args()
set_seed(7)

conversations = [json.loads(line) for line in arguments.conversations.read_text("utf-8").splitlines()]
for conversation in conversations:
    for message in conversation["messages"]:
        for call in message.get("tool_calls", ()):  # chat templates want an object, and OpenAI's format text
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])

# So small a model must see the very prompt that TRL will show it, and TRL describes the tools in its own way.
environment = nocbench.Environments(nocbench.load_suite(arguments.tasks))()
tools = [getattr(environment, name) for name in dir(environment) if name[0] != "_" and name != "reset"]


def wrapped(core: Tokenizer) -> PreTrainedTokenizerFast:
    return PreTrainedTokenizerFast(
        tokenizer_object=core,
        eos_token="<|im_end|>",
        pad_token="<|pad|>",
        chat_template=qwen2_5_chat_template,
    )


# A token may be a whole line, which makes long prompts short.
core = Tokenizer(models.BPE())
lines, octets = pre_tokenizers.Split("\n", "isolated"), pre_tokenizers.ByteLevel(False, use_regex=False)
core.pre_tokenizer, core.decoder = pre_tokenizers.Sequence([lines, octets]), decoders.ByteLevel()
texts = [
    wrapped(core).apply_chat_template(each["messages"], tools=tools, tokenize=False) for each in conversations
]
specials = ["<|pad|>", "<|im_start|>", "<|im_end|>"]
core.train_from_iterator(
    [text.replace("<|im_start|>", "\n").replace("<|im_end|>", "\n") for text in texts],
    trainers.BpeTrainer(vocab_size=6000, special_tokens=specials, initial_alphabet=octets.alphabet()),
)
tokenizer = wrapped(core)

shape = {"num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 4, "head_dim": 16}
config = Qwen3Config(vocab_size=len(tokenizer), hidden_size=64, intermediate_size=128, **shape)
trainer = SFTTrainer(
    Qwen3ForCausalLM(config),
    processing_class=tokenizer,
    train_dataset=Dataset.from_dict({"text": texts}),
    args=SFTConfig(
        output_dir=arguments.out,
        max_steps=200,
        learning_rate=5e-3,
        max_length=None,
        activation_checkpointing=False,
        logging_steps=50,
        use_cpu=True,
        bf16=False,
        report_to="none",
    ),
)
trainer.train()
trainer.save_model()
