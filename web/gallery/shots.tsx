import { RecordingBar } from '../shell/capture/recording-bar.tsx';
import { ShotControls, ShotMenu } from '../shell/capture/shot-controls.tsx';
import { Thumbnails } from '../shell/widgets/thumbnails.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';
import { IMAGES } from './samples.ts';

const SHOTS = ['Shot 1', 'Ink 1', 'Frame 1', 'Frame 2'].map((name, index, { length }) => ({
  id: name,
  name,
  caption: name,
  ...(index === length - 1 ? { isUploading: true } : { url: IMAGES[0]?.url }),
}));

export function ShotParts() {
  return (
    <Exhibit title="Shots">
      <Specimen name="controls" room="card">
        <div class="card-actions">
          <ShotControls onShoot={nothing} onRecord={nothing} />
        </div>
      </Specimen>
      <Specimen name="menu" room="card">
        <ShotMenu onShoot={nothing} />
      </Specimen>
      <Specimen name="stored and on its way" room="card">
        <Thumbnails images={SHOTS} onRemove={nothing} />
      </Specimen>
      {[false, true].map((isContinuous) => (
        <Specimen key={isContinuous} name={isContinuous ? 'continuous' : 'recording'} room="card">
          <RecordingBar
            frames={3}
            maxFrames={12}
            pace={{ isContinuous, intervalMs: 5000 }}
            onPace={nothing}
            onPause={nothing}
            onStop={nothing}
          />
        </Specimen>
      ))}
    </Exhibit>
  );
}
