import { Check, Trash2 } from 'lucide-preact';
import { KeyList } from '../shell/keys/key-list.tsx';
import { EndQuestion } from '../shell/rail/end-question.tsx';
import { Menu, MoreMenu } from '../shell/rail/more-menu.tsx';
import { StopButton } from '../shell/rail/stop-request.tsx';
import { Island } from '../shell/stage/island.tsx';
import { StageControls, WidthCaption } from '../shell/stage/stage-controls.tsx';
import { Button, IconButton } from '../shell/widgets/button.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';

const KINDS = ['primary', 'outlined', 'quiet'] as const;
const TOOLS = [null, 'point', 'box'] as const;
const WIDTHS = ['phone', 'tablet', 'full'] as const;

export function Controls() {
  const stageActions = { onWidth: nothing, onTogglePause: nothing, onKeys: nothing };
  const menuActions = {
    pageTools: { isOn: false, onSet: nothing },
    onAction: nothing,
    onTheme: nothing,
  };
  return (
    <>
      <Exhibit title="Controls">
        {KINDS.map((kind) => (
          <Specimen key={kind} name={`${kind}, and disabled`} room="own">
            <Button kind={kind} icon={Check} onClick={nothing}>
              Approve
            </Button>
            <Button kind={kind} disabled onClick={nothing}>
              Approve
            </Button>
          </Specimen>
        ))}
        <Specimen name="icon, pressed, disabled" room="own">
          <IconButton icon={Trash2} label="Plain" onClick={nothing} />
          <IconButton icon={Trash2} label="Pressed" pressed onClick={nothing} />
          <IconButton icon={Trash2} label="Disabled" onClick={undefined} />
        </Specimen>
        <Specimen name="stop, and requested" room="own">
          <StopButton isRequested={false} onToggle={nothing} />
          <StopButton isRequested onToggle={nothing} />
        </Specimen>
        {TOOLS.map((tool) => (
          <Specimen key={tool} name={tool ?? 'operating'} room="own">
            <Island armed={tool} onToggle={nothing} />
          </Specimen>
        ))}
        {WIDTHS.map((width) => (
          <Specimen key={width} name={width} room="own">
            <StageControls width={width} paused={width === 'phone'} {...stageActions} />
          </Specimen>
        ))}
        <Specimen name="width, and scaled" room="own">
          <WidthCaption pixels={390} scale={1} />
          <WidthCaption pixels={820} scale={0.64} />
        </Specimen>
      </Exhibit>
      <Exhibit title="Menu and keys">
        <Specimen name="closed" room="own">
          <MoreMenu theme="auto" hasQueue {...menuActions} />
        </Specimen>
        <Specimen name="open" room="own">
          <Menu theme="auto" hasQueue {...menuActions} />
        </Specimen>
        <Specimen name="with no queue" room="own">
          <Menu theme="dark" hasQueue={false} {...menuActions} />
        </Specimen>
        <Specimen name="for an app" room="own">
          <Menu
            theme="auto"
            hasQueue
            app={{ allowed: ['camera'], onAllow: nothing }}
            {...menuActions}
          />
        </Specimen>
        <Specimen name="ending" room="dialog">
          <EndQuestion inline onEnd={nothing} onClose={nothing} />
        </Specimen>
        <Specimen name="keys" room="own">
          <KeyList onClose={nothing} />
        </Specimen>
      </Exhibit>
    </>
  );
}
